#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "ledgers/changeset/edition.h"

namespace semproof::changeset {

/// A glob as npm's tools read it, in `workspaces` and in .changeset/config.json. Beside what `Glob`
/// takes, it has bash's extended groups: `@(a|b)` is one of the choices, `?(a)` at most one, `*(a)`
/// any number, `+(a)` at least one, and `!(a)` any other text within one segment.
class Pattern {
 public:
  /// A leading `!` that opens no group negates. Throws `InputError`, without a location.
  explicit Pattern(std::string_view text);

  [[nodiscard]] bool is_negated() const { return is_negated_; }
  /// Whether it matches the whole of `name`, apart from its negation.
  [[nodiscard]] bool matches(std::string_view name) const;

  class Matcher;

 private:
  bool is_negated_;
  std::shared_ptr<const Matcher> matcher_;
};

/// Whether a list selects `name`: the last pattern that matches decides, so `["a*", "!ab"]` selects
/// "ac" and not "ab". `["!ab"]` selects every other name for Changesets 2, and none for 3.
bool selects(const std::vector<Pattern>& patterns, std::string_view name, Edition edition);

}  // namespace semproof::changeset
