#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "validator/unicode/char_set.h"

namespace semproof::regex {

using unicode::CharRange;
using unicode::CharSet;

/// In code points.
inline constexpr std::size_t kMaxPatternLength = 100'000;
/// Groups inside groups.
inline constexpr int kMaxPatternNesting = 200;
/// Ranges of code points in all of a pattern's classes; `\p{Letter}` has about 660.
inline constexpr std::size_t kMaxPatternRanges = 1'000'000;

using NodeId = std::uint32_t;
inline constexpr std::uint32_t kUnlimited = std::numeric_limits<std::uint32_t>::max();

enum class NodeKind : std::uint8_t {
  kSet,
  /// Without children, the empty string.
  kSequence,
  kAlternation,
  kRepeat,
  kCapture,
  kBackReference,
  kStart,
  kEnd,
  kWordBoundary,
  kLookAhead,
  kLookBehind,
};

struct Node {
  NodeKind kind = NodeKind::kSequence;
  /// Of a word boundary or a look-around.
  bool negated = false;
  /// Of a repeat.
  bool lazy = false;
  std::uint32_t min = 0;
  std::uint32_t max = 0;
  /// Of a capture or a back-reference; the first is 1.
  std::uint32_t group = 0;
  CharSet set{};
  std::vector<NodeId> children{};
};

/// A pattern as a tree in one array, children before their parent.
struct Tree {
  std::vector<Node> nodes;
  NodeId root = 0;

  const Node& operator[](NodeId id) const { return nodes[id]; }
  NodeId add(Node node);
  [[nodiscard]] bool has(NodeKind kind) const;
  /// Whether a match of the node can only begin at the start of the text.
  [[nodiscard]] bool is_anchored(NodeId id) const;
  /// For each node, a lower bound on the length of its matches.
  [[nodiscard]] std::vector<std::uint32_t> min_lengths() const;
};

enum class Grammar : std::uint8_t { kUnicode, kAnnexB, kInvalid };

struct Syntax {
  /// The first grammar that accepted the source.
  Grammar grammar = Grammar::kInvalid;
  /// Why the grammar before that one refused it.
  std::string problem;
  Tree tree;
};

/// Reads ECMA-262 source in Unicode mode or, failing that, by Annex B.
[[nodiscard]] Syntax parse(std::string_view source);

/// What `\w` matches.
[[nodiscard]] CharSet word_characters();

/// Stops at kUnlimited instead of wrapping.
constexpr std::uint32_t saturate(std::uint64_t count) {
  return count < kUnlimited ? static_cast<std::uint32_t>(count) : kUnlimited;
}

}  // namespace semproof::regex
