#pragma once

#include <string>
#include <vector>

#include "gates/traffic/comparison/answers.h"
#include "gates/traffic/comparison/difference.h"

namespace semproof::traffic {

/// What differs in the media type, in the headers that clients act on, and in the `watched` ones,
/// whose names are in lower case.
std::vector<Difference> compare_headers(const Answers& answers,
                                        const std::vector<std::string>& watched);

}  // namespace semproof::traffic
