#pragma once

#include <string>
#include <string_view>

#include "gates/traffic/comparison/difference.h"

namespace semproof::traffic {

/// Whether a difference is one of status or code, and has no field.
bool is_about_outcome(const Difference& difference);

/// The field, header or outcome that a difference is about. Fingerprints hold it.
std::string name_of(const Difference& difference);

/// What a rule says of a difference, such as "gone from the answer: "; empty for an outcome.
std::string heading_of(const Difference& difference);

/// The place, both values and the reason: "`/total` (3750 became 37.5: an integer became a
/// fraction)".
std::string detail_of(const Difference& difference);

/// What to do about a difference; often empty.
std::string hint_of(const Difference& difference);

}  // namespace semproof::traffic
