#pragma once

// Private to this folder.

#include <optional>
#include <string_view>
#include <vector>

#include "validator/fast/key_table.h"
#include "validator/schema/node.h"

namespace semproof::fast {

struct Plan;

/// A subschema that matters only for values that its `guard` may accept: a branch of a union, which
/// is its own guard, or an `if` with a `then`, whose guard is the condition. Without a guard it
/// always matters.
struct GuardedPlan {
  const schema::Node* guard = nullptr;
  Plan* plan = nullptr;
};

/// Narrows many subschemas to the few that matter for a value, by one lookup. Of a hundred that
/// each ask `{"properties": {"kind": {"const": ...}}}`, an object whose `kind` is "van" needs one.
class BranchIndex {
 public:
  using Plans = std::vector<Plan*>;

  BranchIndex() = default;
  explicit BranchIndex(const std::vector<GuardedPlan>& branches);

  [[nodiscard]] const Plans& all() const { return all_; }

  /// Leaves out only those whose guard surely refuses the value.
  [[nodiscard]] const Plans& plans_for(const Tape& tape, Token token) const {
    if (by_own_text_ && Tape::tag(token) == '"') {
      return by_own_text_->find(tape.text(token));
    }
    if (by_tag_ && Tape::tag(token) == '{') {
      if (const Token tag = tape.find_member(token, tag_); tag && Tape::tag(tag) == '"') {
        return by_tag_->find(tape.text(tag));
      }
    }
    return all_;
  }

 private:
  struct ByText {
    KeyTable<Plans> listed;
    Plans unlisted;  ///< Those whose guard lists no values, and so may accept any text.

    [[nodiscard]] const Plans& find(std::string_view text) const {
      const Plans* found = listed.find(text);
      return found != nullptr ? *found : unlisted;
    }
  };

  template <typename ValuesOf>
  static std::optional<ByText> index(const std::vector<GuardedPlan>& branches,
                                     const ValuesOf& values_of);

  Plans all_;
  std::optional<ByText> by_own_text_;
  std::string_view tag_;  ///< The member of an object that tells the most branches apart.
  std::optional<ByText> by_tag_;
};

}  // namespace semproof::fast
