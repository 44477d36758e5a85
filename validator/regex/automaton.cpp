// A state says what the rest of the text must look like: it is a Boolean formula over threads, and
// a thread is a position in the pattern with its continuation. Reading a symbol replaces each
// thread by its derivative, the condition on the text after that symbol:
//
//   derivative(node, next) = consume(node, next) OR (pass(node) AND derivative(next))
//
// where `consume` has the node read the symbol, and `pass` is the condition under which the node
// matches the empty string just before it. A look-ahead passes on the derivative of its own body,
// which so runs beside the main threads; negation is the formula's. Without back-references
// neither captures nor the order of alternatives can change whether a match exists, so this is
// exactly ECMA-262's language.
//
// What assertions need of the past is the state's context: the kind of the previous character,
// and for each look-behind the threads of "any text, then its body". The look-behind passes where
// one of those can finish without reading.
//
// A pattern has finitely many threads and formulas are canonical, so the automaton is finite.

#include "validator/regex/automaton.h"

#include <algorithm>
#include <array>
#include <utility>

#include "validator/unicode/ascii.h"

namespace semproof::regex {
namespace {

enum Previous : std::uint8_t { kNothing, kWordCharacter, kOtherCharacter };

bool is_word(char32_t c) { return unicode::is_alphanumeric(c) || c == '_'; }

Formula constant(bool value) { return value ? kTrue : kFalse; }

Alphabet alphabet_of(const Tree& tree) {
  const CharSet word = tree.has(NodeKind::kWordBoundary) ? word_characters() : CharSet();
  std::vector<const CharSet*> sets{&word};
  for (const Node& node : tree.nodes) {
    if (node.kind == NodeKind::kSet) {
      sets.push_back(&node.set);
    }
  }
  return Alphabet(std::move(sets));
}

NodeId add_any_text(Tree& tree) {
  const NodeId any = tree.add({.kind = NodeKind::kSet, .set = CharSet::all()});
  return tree.add({.kind = NodeKind::kRepeat, .max = kUnlimited, .children = {any}});
}

std::vector<NodeId> find_look_behinds(const Tree& tree) {
  std::vector<NodeId> found;
  for (NodeId id = 0; id < tree.nodes.size(); ++id) {
    if (tree[id].kind == NodeKind::kLookBehind) {
      found.push_back(id);
    }
  }
  return found;
}

std::vector<std::uint32_t> tail_lengths(const Tree& tree, std::vector<std::uint32_t> lengths) {
  for (const Node& node : tree.nodes) {
    if (node.kind != NodeKind::kSequence) {
      continue;
    }
    std::uint64_t tail = 0;
    for (auto child = node.children.rbegin(); child != node.children.rend(); ++child) {
      tail += lengths[*child];
      lengths[*child] = saturate(tail);
    }
  }
  return lengths;
}

}  // namespace

Automaton::Automaton(Tree tree, std::size_t max_size)
    : tree_(std::move(tree)),
      alphabet_(alphabet_of(tree_)),
      stride_(alphabet_.size() + 1),
      max_size_(max_size),
      any_text_(add_any_text(tree_)),
      has_word_boundary_(tree_.has(NodeKind::kWordBoundary)),
      look_behinds_(find_look_behinds(tree_)),
      min_lengths_(tree_.min_lengths()),
      tail_lengths_(tail_lengths(tree_, min_lengths_)),
      formulas_(max_size),
      contexts_(1 + look_behinds_.size()) {
  for (const ThreadId end : {kMatchEnd, kBehindEnd}) {
    thread_ids_.insert(std::array{kUnlimited, kUnlimited, end});
    threads_.push_back({kUnlimited, 0, end, 0, end == kBehindEnd});
  }
  for (const State settled : {kRefusing, kAccepting}) {
    states_.insert(std::array{constant(settled == kAccepting), kUnlimited});
    transitions_.insert(transitions_.end(), stride_, settled);
  }
}

std::size_t Automaton::size() const {
  constexpr std::size_t kWordsPerEntry = 8;
  const std::size_t words = transitions_.size() + contexts_.size() * (1 + look_behinds_.size());
  return formulas_.size() + threads_.size() + steps_.size() + tree_.nodes.size() +
         words / kWordsPerEntry;
}

State Automaton::start(bool negated) {
  std::vector<std::uint32_t> context{kNothing};
  for (const NodeId look : look_behinds_) {
    context.push_back(anywhere(tree_[look].children[0], kBehindEnd));
  }
  const Formula match = anywhere(tree_.root, kMatchEnd);
  return state_of(negated ? formulas_.negate(match) : match, context);
}

std::uint32_t Automaton::distance(State state) {
  const Formula formula = states_[state][0];
  while (formula_distances_.size() <= formula) {
    const auto [id, high, low] = formulas_.branch(static_cast<Formula>(formula_distances_.size()));
    formula_distances_.push_back(std::min(std::max(threads_[id].distance, formula_distances_[high]),
                                          formula_distances_[low]));
  }
  return formula_distances_[formula];
}

Automaton::ThreadId Automaton::thread(NodeId id, std::uint32_t progress, ThreadId next) {
  const Node& node = tree_[id];
  std::uint64_t length = min_lengths_[id];
  if (node.kind == NodeKind::kSequence) {
    if (progress == node.children.size()) {
      return next;
    }
    length = tail_lengths_[node.children[progress]];
  } else if (node.kind == NodeKind::kRepeat) {
    if (progress == node.max) {
      return next;
    }
    const std::uint32_t required = std::min(progress, node.min);
    progress = node.max == kUnlimited ? required : progress;
    length = std::uint64_t{node.min - required} * min_lengths_[node.children[0]];
  }
  const auto [number, is_new] = thread_ids_.insert(std::array{id, progress, next});
  if (is_new) {
    const Thread after = threads_[next];
    threads_.push_back({id, progress, next, saturate(length + after.distance), after.looks_behind});
  }
  return number;
}

Formula Automaton::holds(ThreadId id) { return id == kMatchEnd ? kTrue : formulas_.variable(id); }

Formula Automaton::anywhere(NodeId id, ThreadId end) {
  const ThreadId here = thread(id, 0, end);
  return holds(tree_.is_anchored(id) ? here : thread(any_text_, 0, here));
}

State Automaton::state_of(Formula formula, const std::vector<std::uint32_t>& context) {
  if (formula == kFalse || formula == kTrue) {
    return formula == kTrue ? kAccepting : kRefusing;
  }
  const auto [state, is_new] = states_.insert(std::array{formula, contexts_.insert(context).first});
  if (is_new) {
    transitions_.insert(transitions_.end(), stride_, kUnknown);
  }
  return state;
}

State Automaton::explore(State state, Symbol symbol) {
  context_ = states_[state][1];
  symbol_ = symbol;
  const Formula formula = step(states_[state][0], Move::kRead);
  std::vector<std::uint32_t> context;
  // The end of the text always gives a constant.
  if (formula != kFalse && formula != kTrue) {
    const bool word = has_word_boundary_ && is_word(alphabet_.example(symbol));
    context.push_back(word ? kWordCharacter : kOtherCharacter);
    for (const Formula behind : contexts_[context_].subspan(1)) {
      context.push_back(step(behind, Move::kRead));
    }
  }
  const State target = state_of(formula, context);
  transitions_[state * stride_ + symbol] = target;
  return target;
}

Formula Automaton::step(Formula formula, Move move) {
  if (formula == kFalse || formula == kTrue) {
    return formula;
  }
  const auto [entry, is_new] =
      steps_.insert(std::array{formula, context_, symbol_, static_cast<std::uint32_t>(move)});
  if (!is_new) {
    return stepped_[entry];
  }
  if (size() > max_size_) {
    throw Overflow();
  }
  stepped_.push_back(kFalse);
  const Descent descent(depth_);
  const auto [id, high, low] = formulas_.branch(formula);
  Formula result = kFalse;
  if (high == kTrue && low == kFalse) {
    result = step_thread(id, move);
  } else {
    // Older threads first, so that their successors stay below and long formulas share tails.
    const Formula otherwise = step(low, move);
    const Formula then = step(high, move);
    result = formulas_.choose(step(holds(id), move), then, otherwise);
  }
  stepped_[entry] = result;
  return result;
}

Formula Automaton::step_thread(ThreadId id, Move move) {
  const Thread current = threads_[id];
  const bool finishing = move == Move::kFinish && current.looks_behind;
  if (id == kBehindEnd) {
    return constant(finishing);
  }
  const Formula passed = pass(current.node, current.progress);
  const Formula skipped =
      passed == kFalse ? kFalse : formulas_.both(passed, step(holds(current.next), move));
  if (finishing || symbol_ == alphabet_.size() || skipped == kTrue) {
    return skipped;
  }
  return formulas_.either(consume(current.node, current.progress, current.next), skipped);
}

Formula Automaton::consume(NodeId id, std::uint32_t progress, ThreadId next) {
  const Node& node = tree_[id];
  switch (node.kind) {
    case NodeKind::kSet:
      return node.set.contains(alphabet_.example(symbol_)) ? holds(next) : kFalse;
    case NodeKind::kSequence:
      return consume_sequence(id, progress, next);
    case NodeKind::kRepeat:
      return consume_repeat(id, progress, next);
    case NodeKind::kAlternation:
    case NodeKind::kCapture: {
      Formula result = kFalse;
      for (const NodeId child : node.children) {
        result = formulas_.either(consume(child, 0, next), result);
      }
      return result;
    }
    default:
      return kFalse;
  }
}

Formula Automaton::consume_sequence(NodeId id, std::uint32_t progress, ThreadId next) {
  const std::vector<NodeId>& children = tree_[id].children;
  Formula result = kFalse;
  Formula reached = kTrue;
  for (; progress < children.size() && reached != kFalse; ++progress) {
    const NodeId child = children[progress];
    if (tree_[child].kind == NodeKind::kSet &&
        !tree_[child].set.contains(alphabet_.example(symbol_))) {
      break;
    }
    const Formula consumed = consume(child, 0, thread(id, progress + 1, next));
    result = formulas_.either(formulas_.both(reached, consumed), result);
    reached = formulas_.both(reached, pass(child, 0));
  }
  return result;
}

Formula Automaton::consume_repeat(NodeId id, std::uint32_t progress, ThreadId next) {
  const Node& node = tree_[id];
  if (progress == node.max) {
    return kFalse;
  }
  const NodeId body = node.children[0];
  const Formula consumed = consume(body, 0, thread(id, progress + 1, next));
  const Formula passed = progress + 1 < node.min ? pass(body, 0) : kFalse;
  if (passed == kFalse || consumed == kFalse) {
    return consumed;
  }
  // Empty rounds may come first, up to the minimum.
  Formula after_empty = kFalse;
  for (std::uint32_t done = progress + 2; done <= node.min; ++done) {
    after_empty = formulas_.either(consume(body, 0, thread(id, done, next)), after_empty);
    if (size() > max_size_) {
      throw Overflow();
    }
  }
  return formulas_.either(formulas_.both(passed, after_empty), consumed);
}

Formula Automaton::pass(NodeId id, std::uint32_t progress) {
  const Node& node = tree_[id];
  switch (node.kind) {
    case NodeKind::kSet:
      return kFalse;
    case NodeKind::kRepeat:
      return progress >= node.min ? kTrue : pass(node.children[0], 0);
    case NodeKind::kSequence:
    case NodeKind::kCapture: {
      Formula result = kTrue;
      for (; progress < node.children.size() && result != kFalse; ++progress) {
        result = formulas_.both(pass(node.children[progress], 0), result);
      }
      return result;
    }
    case NodeKind::kAlternation: {
      Formula result = kFalse;
      for (const NodeId child : node.children) {
        result = min_lengths_[child] > 0 ? result : formulas_.either(pass(child, 0), result);
      }
      return result;
    }
    default: {
      const Formula result = pass_assertion(id);
      return node.negated ? formulas_.negate(result) : result;
    }
  }
}

Formula Automaton::pass_assertion(NodeId id) {
  const Node& node = tree_[id];
  const TupleTable::Tuple context = contexts_[context_];
  const bool at_end = symbol_ == alphabet_.size();
  switch (node.kind) {
    case NodeKind::kStart:
      return constant(context[0] == kNothing);
    case NodeKind::kEnd:
      return constant(at_end);
    case NodeKind::kWordBoundary:
      return constant((context[0] == kWordCharacter) !=
                      (!at_end && is_word(alphabet_.example(symbol_))));
    case NodeKind::kLookAhead:
      return step(holds(thread(node.children[0], 0, kMatchEnd)), Move::kRead);
    default: {
      const auto look = std::lower_bound(look_behinds_.begin(), look_behinds_.end(), id);
      return step(context[1 + static_cast<std::size_t>(look - look_behinds_.begin())],
                  Move::kFinish);
    }
  }
}

}  // namespace semproof::regex
