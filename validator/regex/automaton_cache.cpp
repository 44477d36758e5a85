#include "validator/regex/automaton_cache.h"

#include <array>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>

namespace semproof::regex {
namespace {

/// Adding up the sizes takes a while, so only one call in this many does it.
constexpr unsigned kTrimInterval = 64;

struct Entry {
  bool exact = true;
  /// By `negated`; an exact automaton serves both.
  std::array<std::unique_ptr<Automaton>, 2> automata;
};

struct Cache {
  std::unordered_map<std::string, Entry> entries;
  unsigned calls = 0;
};

Cache& cache() {
  thread_local Cache instance;
  return instance;
}

CharSet characters_in(const Tree& tree, NodeId id) {
  const Node& node = tree[id];
  CharSet characters = node.kind == NodeKind::kBackReference ? CharSet::all() : node.set;
  for (const NodeId child : node.children) {
    characters = characters | characters_in(tree, child);
  }
  return characters;
}

/// Copies a tree, with each back-reference replaced by something that matches more or less.
class Approximation {
 public:
  Approximation(const Tree& exact, bool wider) : exact_(exact) {
    for (NodeId id = 0; id < exact.nodes.size(); ++id) {
      if (exact[id].kind == NodeKind::kCapture) {
        captures_[exact[id].group] = characters_in(exact, id);
      }
    }
    tree_.root = copy(exact.root, wider);
  }

  Tree take() { return std::move(tree_); }

 private:
  NodeId copy(NodeId id, bool wider) {
    Node node = exact_[id];
    if (node.kind == NodeKind::kBackReference) {
      if (!wider) {
        return tree_.add({.kind = NodeKind::kSet});
      }
      const NodeId any = tree_.add({.kind = NodeKind::kSet, .set = captures_[node.group]});
      return tree_.add({.kind = NodeKind::kRepeat, .max = kUnlimited, .children = {any}});
    }
    for (NodeId& child : node.children) {
      child = copy(child, wider != node.negated);
    }
    return tree_.add(std::move(node));
  }

  const Tree& exact_;
  std::unordered_map<std::uint32_t, CharSet> captures_;
  Tree tree_;
};

}  // namespace

Automaton& cached_automaton(const Pattern& pattern, bool negated) {
  const Tree& tree = pattern.syntax().tree;
  const auto [place, is_new] = cache().entries.try_emplace(pattern.source());
  Entry& entry = place->second;
  if (is_new) {
    entry.exact = !tree.has(NodeKind::kBackReference);
  }
  std::unique_ptr<Automaton>& automaton = entry.automata[!entry.exact && negated ? 1 : 0];
  if (!automaton) {
    automaton =
        std::make_unique<Automaton>(entry.exact ? tree : Approximation(tree, !negated).take());
  }
  return *automaton;
}

void trim_automata() {
  if (++cache().calls % kTrimInterval != 0) {
    return;
  }
  constexpr std::size_t kEmptyAutomatonSize = 100;
  std::size_t total = 0;
  for (const auto& [source, entry] : cache().entries) {
    for (const std::unique_ptr<Automaton>& automaton : entry.automata) {
      total += automaton ? automaton->size() + kEmptyAutomatonSize : 0;
    }
  }
  if (total > kMaxAutomatonSize / 4) {
    drop_automata();
  }
}

void drop_automata() { cache().entries.clear(); }

}  // namespace semproof::regex
