#pragma once

// Orders a witness so that it still shows its cause when it is cut short.

#include <string_view>
#include <vector>

#include "validator/causes/survey.h"

namespace semproof::causes {

void move_to_front(Value& object, std::string_view name);

/// Puts the way to the site first. Returns the values that may be the site's.
std::vector<Value*> lead_with(const Site& site, Value& witness);

}  // namespace semproof::causes
