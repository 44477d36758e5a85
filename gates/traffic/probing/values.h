#pragma once

#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "gates/traffic/probing/seed.h"

namespace semproof::probing {

/// A name that no server knows.
inline constexpr std::string_view kUnknown = "probe_unknown";

std::string upper_case(std::string_view text);

/// An id of the same form that names nothing. It is the same whichever id the server made up.
Value missing_id(const Value& example);

/// `"5"` for 5, a list's first item for the list.
Value of_another_type(const Value& value);

/// The text as people also type it, and mistype it: a date, an address, a choice or free text.
std::vector<Value> other_texts(const Field& field, const std::string& text);

/// A value for a member of the answer that is not the one that the server would choose.
std::optional<Value> contrary_of(const Value& value);

/// A value of the same type as `current`.
Value random_value(const Field& field, const Value& current, std::mt19937_64& random);

}  // namespace semproof::probing
