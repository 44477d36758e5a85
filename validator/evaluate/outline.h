#pragma once

// Cheap facts about a schema that hold for every value that it accepts. Each looks through
// references, `allOf` and unions, as far as a small budget allows, and errs towards knowing less.

#include <optional>
#include <string_view>
#include <vector>

#include "validator/schema/node.h"

namespace semproof::evaluate {

/// Every accepted value has one of these types. A listed number counts as both kinds of number.
schema::Types admitted_types(const schema::Node& node);

using ValueList = std::optional<std::vector<const Value*>>;

/// Every accepted value is one of these; nothing if the schema does not list them.
ValueList admitted_values(const schema::Node& node);

/// In every accepted object that has this member, its value is one of these.
ValueList admitted_member_values(const schema::Node& node, std::string_view name);

/// The names under `properties` in the schema and in those that apply to the same value. May
/// repeat.
std::vector<std::string_view> declared_names(const schema::Node& node);

}  // namespace semproof::evaluate
