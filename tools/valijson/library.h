#pragma once

// valijson and its adapter for nlohmann/json, in a form that g++ 16 compiles. valijson relies on
// <cstdint> without including it. And asked whether the adapter's containers convert to JSON,
// nlohmann/json would look at their iterators before those are defined.

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>

namespace valijson::adapters {
class NlohmannJsonArray;
class NlohmannJsonObject;
}  // namespace valijson::adapters

template <>
struct nlohmann::adl_serializer<valijson::adapters::NlohmannJsonArray> {};
template <>
struct nlohmann::adl_serializer<valijson::adapters::NlohmannJsonObject> {};

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>
