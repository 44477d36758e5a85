// Recursive descent over the Pattern grammar of ECMA-262, 15th edition (section 22.2.1), with the
// changes of its Annex B.1.2 when the scanner is not strict.

#include <algorithm>
#include <utility>

#include "validator/base/utf8.h"
#include "validator/regex/scanner.h"
#include "validator/regex/syntax.h"

namespace semproof::regex {
namespace {

struct Bounds {
  std::uint32_t min;
  std::uint32_t max;
};

struct NamedReference {
  NodeId node;
  std::u32string name;
  std::size_t position;
};

class Parser {
 public:
  Parser(std::u32string_view source, Grammar grammar) : scanner_(source, grammar) {
    tree_.nodes.reserve(source.size() / 2 + 2);
  }

  Tree parse() && {
    tree_.root = disjunction();
    if (scanner_.peek() != Scanner::kEnd) {
      Scanner::fail("unmatched )", scanner_.position());
    }
    for (const NamedReference& reference : references_) {
      const auto group = std::find(names_.begin(), names_.end(), reference.name);
      if (group == names_.end()) {
        Scanner::fail("no group is named " + encode_utf8(reference.name), reference.position);
      }
      tree_.nodes[reference.node].group = static_cast<std::uint32_t>(group - names_.begin() + 1);
    }
    return std::move(tree_);
  }

 private:
  NodeId join(NodeKind kind, std::vector<NodeId> children) {
    return children.size() == 1 ? children[0]
                                : tree_.add({.kind = kind, .children = std::move(children)});
  }

  NodeId disjunction() {
    std::vector<NodeId> alternatives{alternative()};
    while (scanner_.eat("|")) {
      alternatives.push_back(alternative());
    }
    return join(NodeKind::kAlternation, std::move(alternatives));
  }

  NodeId alternative() {
    std::vector<NodeId> terms;
    while (scanner_.peek() != Scanner::kEnd && scanner_.peek() != '|' && scanner_.peek() != ')') {
      terms.push_back(term());
    }
    return join(NodeKind::kSequence, std::move(terms));
  }

  NodeId term() {
    const std::size_t start = scanner_.position();
    if (scanner_.eat("^")) {
      return tree_.add({.kind = NodeKind::kStart});
    }
    if (scanner_.eat("$")) {
      return tree_.add({.kind = NodeKind::kEnd});
    }
    if (scanner_.eat("\\b")) {
      return tree_.add({.kind = NodeKind::kWordBoundary});
    }
    if (scanner_.eat("\\B")) {
      return tree_.add({.kind = NodeKind::kWordBoundary, .negated = true});
    }
    if (const bool negated = scanner_.eat("(?<!"); negated || scanner_.eat("(?<=")) {
      return enclose({.kind = NodeKind::kLookBehind, .negated = negated}, start);
    }
    if (const bool negated = scanner_.eat("(?!"); negated || scanner_.eat("(?=")) {
      const NodeId look = enclose({.kind = NodeKind::kLookAhead, .negated = negated}, start);
      return scanner_.is_strict() ? look : quantified(look);
    }
    return quantified(atom());
  }

  NodeId quantified(NodeId body) {
    const std::size_t start = scanner_.position();
    const std::optional<Bounds> bounds = quantifier();
    if (!bounds) {
      return body;
    }
    if (bounds->min > bounds->max) {
      Scanner::fail("repeat counts out of order", start);
    }
    return tree_.add({.kind = NodeKind::kRepeat,
                      .lazy = scanner_.eat("?"),
                      .min = bounds->min,
                      .max = bounds->max,
                      .children = {body}});
  }

  std::optional<Bounds> quantifier() {
    if (scanner_.eat("*")) {
      return Bounds{0, kUnlimited};
    }
    if (scanner_.eat("+")) {
      return Bounds{1, kUnlimited};
    }
    if (scanner_.eat("?")) {
      return Bounds{0, 1};
    }
    const std::size_t start = scanner_.position();
    if (const auto min = scanner_.eat("{") ? scanner_.number() : std::nullopt) {
      const std::uint32_t max = scanner_.eat(",") ? scanner_.number().value_or(kUnlimited) : *min;
      if (scanner_.eat("}")) {
        return Bounds{*min, max};
      }
    }
    scanner_.go_back(start);
    return std::nullopt;
  }

  NodeId atom() {
    const std::size_t start = scanner_.position();
    if (quantifier()) {
      Scanner::fail("nothing to repeat", start);
    }
    const char32_t c = scanner_.take();
    switch (c) {
      case '.':
        return add_set(CharSet{{'\n', '\n'}, {'\r', '\r'}, {U'\u2028', U'\u2029'}}.complement());
      case '[':
        return add_set(scanner_.char_class());
      case '(':
        return group(start);
      case '\\':
        return escape(start);
      default:
        if (scanner_.is_strict() && (c == '{' || c == '}' || c == ']')) {
          Scanner::fail("unescaped " + encode_utf8({&c, 1}), start);
        }
        return add_set(CharSet::of(c));
    }
  }

  NodeId add_set(CharSet set) {
    ranges_ += set.ranges().size();
    if (ranges_ > kMaxPatternRanges) {
      throw SizeError();
    }
    return tree_.add({.kind = NodeKind::kSet, .set = std::move(set)});
  }

  NodeId group(std::size_t start) {
    if (scanner_.eat("?:")) {
      return group_body(start);
    }
    std::u32string name;
    if (scanner_.eat("?<")) {
      name = scanner_.group_name();
      if (std::find(names_.begin(), names_.end(), name) != names_.end()) {
        Scanner::fail("a second group named " + encode_utf8(name), start);
      }
    } else if (scanner_.peek() == '?') {
      Scanner::fail("a kind of group that ECMA-262 does not have", start);
    }
    names_.push_back(std::move(name));
    return enclose({.kind = NodeKind::kCapture, .group = static_cast<std::uint32_t>(names_.size())},
                   start);
  }

  NodeId enclose(Node node, std::size_t start) {
    node.children = {group_body(start)};
    return tree_.add(std::move(node));
  }

  NodeId group_body(std::size_t start) {
    if (++depth_ > kMaxPatternNesting) {
      Scanner::fail("groups nested more than " + std::to_string(kMaxPatternNesting) + " deep",
                    start);
    }
    const NodeId body = disjunction();
    --depth_;
    if (!scanner_.eat(")")) {
      Scanner::fail("unterminated group", start);
    }
    return body;
  }

  NodeId escape(std::size_t start) {
    if (scanner_.reserves_k() && scanner_.eat("k<")) {
      const NodeId node = tree_.add({.kind = NodeKind::kBackReference});
      references_.push_back({node, scanner_.group_name(), start});
      return node;
    }
    if (const auto group = scanner_.peek() == '0' ? std::nullopt : scanner_.number()) {
      if (*group <= scanner_.group_count()) {
        return tree_.add({.kind = NodeKind::kBackReference, .group = *group});
      }
      scanner_.go_back(start + 1);
    }
    return add_set(scanner_.escape());
  }

  Scanner scanner_;
  Tree tree_;
  int depth_ = 0;
  std::size_t ranges_ = 0;
  /// One per capture so far; empty for an unnamed one.
  std::vector<std::u32string> names_;
  std::vector<NamedReference> references_;
};

}  // namespace

Syntax parse(std::string_view source) {
  Syntax syntax;
  if (count_code_points(source) > kMaxPatternLength) {
    syntax.problem = "longer than " + std::to_string(kMaxPatternLength) + " characters";
    return syntax;
  }
  const std::u32string code_points = decode_utf8(source);
  for (const Grammar grammar : {Grammar::kUnicode, Grammar::kAnnexB}) {
    try {
      syntax.tree = Parser(code_points, grammar).parse();
      syntax.grammar = grammar;
      break;
    } catch (const SizeError& error) {
      // Annex B would read `\p{L}` as letters and braces, and so slip under the limit.
      syntax.problem = error.what();
      break;
    } catch (const SyntaxError& error) {
      syntax.problem = error.what();
    }
  }
  return syntax;
}

}  // namespace semproof::regex
