#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "validator/base/location.h"

namespace semproof::contracts::zod {

/// Where a module's text declares a schema or, as far as it spells them out there, the properties
/// in it, outermost first. It is found by searching, so it only serves to point the reader.
Position place_in_source(std::string_view text, std::string_view declared,
                         const std::vector<std::string>& properties);

}  // namespace semproof::contracts::zod
