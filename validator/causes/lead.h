#pragma once

// Finds the value that matters in a witness, so that it is shown even when the rest is cut.

#include <string>
#include <vector>

#include "validator/causes/survey.h"

namespace semproof::causes {

/// A value inside a witness.
struct Spot {
  Value* value = nullptr;
  std::string pointer;
};

/// Puts the way to the site first. Returns the values that may be the site's.
std::vector<Spot> lead_with(const Site& site, Value& witness);

/// Gives the finding its witness, and the field `witness_at`: a pointer to the value that is in
/// `telling` at the site, or to its `member` if it has that.
void attach_witness(Finding& finding, Value witness, compare::Session& session, const Site& site,
                    compare::Term telling, std::string_view member);

/// The same, where the pointer is known.
void attach_witness(Finding& finding, Value witness, const std::string& pointer);

}  // namespace semproof::causes
