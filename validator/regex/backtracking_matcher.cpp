#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>

#include "validator/regex/matcher.h"
#include "validator/regex/translation.h"

namespace semproof::regex {
namespace {

constexpr std::uint32_t kHeapLimitKibibytes = 64 * 1024;

/// Finds the patterns whose back-references PCRE2 could read differently. ECMA-262 clears a
/// repeat's captures at each round, refuses an optional round that is empty, and matches a
/// look-behind from right to left; PCRE2 does none of these.
class CaptureCheck {
 public:
  explicit CaptureCheck(const Tree& tree)
      : tree_(tree), min_lengths_(tree.min_lengths()), parents_(tree.nodes.size(), kUnlimited) {
    for (NodeId id = 0; id < tree.nodes.size(); ++id) {
      for (const NodeId child : tree[id].children) {
        parents_[child] = id;
      }
      if (tree[id].kind == NodeKind::kCapture) {
        captures_.resize(std::max<std::size_t>(captures_.size(), tree[id].group + 1));
        captures_[tree[id].group] = id;
      }
    }
  }

  [[nodiscard]] bool engines_agree() const {
    for (NodeId id = 0; id < tree_.nodes.size(); ++id) {
      if (tree_[id].kind == NodeKind::kBackReference && !agree_on(id)) {
        return false;
      }
    }
    return true;
  }

 private:
  [[nodiscard]] bool is_inside(NodeId id, NodeId ancestor) const {
    while (id < ancestor) {
      id = parents_[id];
    }
    return id == ancestor;
  }

  [[nodiscard]] bool has_empty_round(NodeId id) const {
    const Node& node = tree_[id];
    return node.kind == NodeKind::kRepeat && node.min != node.max &&
           min_lengths_[node.children[0]] == 0;
  }

  [[nodiscard]] bool holds_empty_round(NodeId id) const {
    const std::vector<NodeId>& children = tree_[id].children;
    return has_empty_round(id) || std::any_of(children.begin(), children.end(), [&](NodeId child) {
             return holds_empty_round(child);
           });
  }

  [[nodiscard]] bool agree_on(NodeId reference) const {
    for (NodeId id = reference; id != kUnlimited; id = parents_[id]) {
      if (tree_[id].kind == NodeKind::kLookBehind) {
        return false;
      }
    }
    const NodeId capture = captures_[tree_[reference].group];
    // Whether each round of an enclosing repeat sets the capture before anything reads it.
    bool fresh = true;
    bool in_look_ahead = false;
    for (NodeId id = capture; id != kUnlimited; id = parents_[id]) {
      const Node& node = tree_[id];
      const bool loops = node.kind == NodeKind::kRepeat && node.max > 1;
      if (node.kind == NodeKind::kLookBehind ||
          (node.kind == NodeKind::kLookAhead && holds_empty_round(id)) ||
          (loops && (!fresh || (reference < capture && is_inside(reference, id)))) ||
          (has_empty_round(id) && (loops || in_look_ahead))) {
        return false;
      }
      in_look_ahead = in_look_ahead || node.kind == NodeKind::kLookAhead;
      const bool optional =
          node.kind == NodeKind::kAlternation || (node.kind == NodeKind::kRepeat && node.min == 0);
      // Skipping the capture does no harm if that skips the reference as well.
      fresh = fresh && (!optional || is_inside(reference, branch_holding(capture, id)));
    }
    return true;
  }

  [[nodiscard]] NodeId branch_holding(NodeId id, NodeId ancestor) const {
    while (parents_[id] != ancestor) {
      id = parents_[id];
    }
    return id;
  }

  const Tree& tree_;
  std::vector<std::uint32_t> min_lengths_;
  std::vector<NodeId> parents_;
  std::vector<NodeId> captures_;
};

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

class BacktrackingMatcher final : public Matcher {
 public:
  explicit BacktrackingMatcher(Owned<pcre2_code> code) : code_(std::move(code)) {
    pcre2_set_match_limit(limits_.get(), kMatchLimit);
    pcre2_set_heap_limit(limits_.get(), kHeapLimitKibibytes);
  }

  [[nodiscard]] Match matches(std::string_view text) const override {
    thread_local const Owned<pcre2_match_data> kScratch(pcre2_match_data_create(1, nullptr),
                                                        pcre2_match_data_free);
    const char* subject = text.empty() ? "" : text.data();
    const int status = pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(subject), text.size(),
                                   0, 0, kScratch.get(), limits_.get());
    return status < 0 && status != PCRE2_ERROR_NOMATCH ? Match::kExhausted : to_match(status >= 0);
  }

 private:
  Owned<pcre2_code> code_;
  Owned<pcre2_match_context> limits_{pcre2_match_context_create(nullptr), pcre2_match_context_free};
};

}  // namespace

std::unique_ptr<Matcher> make_backtracking_matcher(const Tree& tree) {
  if (!CaptureCheck(tree).engines_agree()) {
    return nullptr;
  }
  // PCRE2 would start its count anew at each position, so the pattern does its own scanning.
  const std::string source = (tree.is_anchored(tree.root) ? "" : "(?s:.*?)") + translate(tree);
  const Owned<pcre2_compile_context> context(pcre2_compile_context_create(nullptr),
                                             pcre2_compile_context_free);
  pcre2_set_compile_extra_options(context.get(), PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
  int error = 0;
  PCRE2_SIZE offset = 0;
  Owned<pcre2_code> code(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(source.c_str()), source.size(),
                                       PCRE2_UTF | PCRE2_ANCHORED | PCRE2_MATCH_UNSET_BACKREF |
                                           PCRE2_NO_AUTO_POSSESS | PCRE2_NO_START_OPTIMIZE,
                                       &error, &offset, context.get()),
                         pcre2_code_free);
  return code ? std::make_unique<BacktrackingMatcher>(std::move(code)) : nullptr;
}

}  // namespace semproof::regex
