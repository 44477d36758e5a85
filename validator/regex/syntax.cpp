#include "validator/regex/syntax.h"

#include <algorithm>
#include <utility>

namespace semproof::regex {

NodeId Tree::add(Node node) {
  nodes.push_back(std::move(node));
  return static_cast<NodeId>(nodes.size() - 1);
}

bool Tree::has(NodeKind kind) const {
  return std::any_of(nodes.begin(), nodes.end(),
                     [&](const Node& node) { return node.kind == kind; });
}

bool Tree::is_anchored(NodeId id) const {
  const Node& node = nodes[id];
  const auto anchored = [&](NodeId child) { return is_anchored(child); };
  switch (node.kind) {
    case NodeKind::kStart:
      return true;
    case NodeKind::kSequence:
    case NodeKind::kCapture:
      return std::any_of(node.children.begin(), node.children.end(), anchored);
    case NodeKind::kAlternation:
      return std::all_of(node.children.begin(), node.children.end(), anchored);
    case NodeKind::kRepeat:
      return node.min > 0 && anchored(node.children[0]);
    case NodeKind::kLookAhead:
      return !node.negated && anchored(node.children[0]);
    default:
      return false;
  }
}

std::vector<std::uint32_t> Tree::min_lengths() const {
  std::vector<std::uint32_t> lengths;
  lengths.reserve(nodes.size());
  for (const Node& node : nodes) {
    std::uint64_t length = 0;
    if (node.kind == NodeKind::kSet) {
      length = 1;
    } else if (node.kind == NodeKind::kSequence || node.kind == NodeKind::kCapture) {
      for (const NodeId child : node.children) {
        length += lengths[child];
      }
    } else if (node.kind == NodeKind::kAlternation) {
      length = kUnlimited;
      for (const NodeId child : node.children) {
        length = std::min<std::uint64_t>(length, lengths[child]);
      }
    } else if (node.kind == NodeKind::kRepeat) {
      length = std::uint64_t{node.min} * lengths[node.children[0]];
    }
    lengths.push_back(saturate(length));
  }
  return lengths;
}

CharSet word_characters() { return {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}; }

}  // namespace semproof::regex
