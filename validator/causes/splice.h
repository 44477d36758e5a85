#pragma once

#include <map>
#include <optional>

#include "validator/causes/survey.h"

namespace semproof::causes {

/// A short cut to the witness of a cause in a very wide object, where a search for each cause would
/// take quadratic time: the cause's own value is set into one valid object, which is found once.
/// That is only a guess, so the validator judges the whole document.
class Splicer {
 public:
  explicit Splicer(Survey& survey) : survey_(survey) {}

  /// Nothing if no wide object is on the way, or if the guess is wrong.
  std::optional<Value> witness(const Site& site, Direction direction, const Claim& claim);

 private:
  /// Then each witness takes long to write or to confirm, however it was found.
  bool requires_many(const Site& site);
  Value base(const Site& site, Direction direction);
  compare::Answer solve(const Shape& before, const Shape& after, Direction direction,
                        compare::Term probe);

  Survey& survey_;
  std::map<const Site*, bool> requires_many_;
  std::map<std::pair<const Site*, Direction>, Value> bases_;
};

}  // namespace semproof::causes
