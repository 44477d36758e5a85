#pragma once

#include <optional>
#include <string_view>

#include "validator/finding/finding.h"

namespace semproof::contracts {

/// A `version-understated` finding if `field` rose by less than `measured`.
std::optional<Finding> hold_version(std::string_view field, const Location& where,
                                    std::string_view before, std::string_view after,
                                    Level measured);

}  // namespace semproof::contracts
