#pragma once

#include <optional>

#include "validator/causes/survey.h"

namespace semproof::causes {

/// Turns what is said of a site into sets of whole documents.
class Documents {
 public:
  explicit Documents(Survey& survey) : survey_(survey), session_(survey.session) {}

  /// The values at the site that only one side accepts.
  compare::Term difference(const Site& site, Direction direction);
  /// The values of the parent that hold such a value at this step.
  compare::Term enclose(const Step& step, compare::Term value);

  /// The nearest branch at or above the site that a client has chosen, or else the root. What
  /// differs there is a change, whatever other branches accept.
  static const Site& anchor(const Site& site);

  enum class Scope : std::uint8_t { kAll, kNotExempt };

  /// The documents that have such a value at the site, and differ at each place up to its anchor.
  compare::Term showing(const Site& site, compare::Term value, Direction direction, Scope scope);
  /// Those of them that make the better witnesses: each discriminator on the way has its value, or
  /// else the whole document is refused. Nothing if the anchor is the root.
  std::optional<compare::Term> most_telling(const Site& site, compare::Term value,
                                            Direction direction, Scope scope);
  /// The values at the site that differ, if they differ under `view` at all, for a reason that is
  /// not exempt.
  compare::Term not_exempt(const Site& site, Direction direction, compare::View view);

 private:
  compare::Term build(const Site& site, compare::Term value, Direction direction, Scope scope,
                      bool with_tags);

  Survey& survey_;
  compare::Session& session_;
};

}  // namespace semproof::causes
