#include "ledgers/seed/values.h"

#include "ledgers/seed/expression.h"
#include "ledgers/traffic/base64.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/number.h"
#include "validator/document/writer.h"

namespace semproof::seed {
namespace {

/// As JavaScript's `Number` reads it.
std::optional<Number> loose_number(const Value& value) {
  if (value.is_string()) {
    return trim(value.as_string()).empty() ? Number(0) : Number::parse(trim(value.as_string()));
  }
  return value.is_number() ? value.as_number()
                           : (value.is_boolean() ? std::optional(Number(value.as_boolean() ? 1 : 0))
                                                 : std::nullopt);
}

bool same_text(const Value& left, const Value& right) {
  const auto same_member = [](const Member& a, const Member& b) {
    return a.key == b.key && same_text(a.value, b.value);
  };
  return left == right &&
         std::equal(left.items().begin(), left.items().end(), right.items().begin(), same_text) &&
         std::equal(left.members().begin(), left.members().end(), right.members().begin(),
                    same_member);
}

}  // namespace

bool loosely_equal(const Value& stated, const Value& stored, bool is_date) {
  if (stated.is_null() || stored.is_null()) {
    return stated.is_null() && stored.is_null();
  }
  if (stated.is_boolean() || stored.is_boolean()) {
    return loose_number(stated) && loose_number(stated) == loose_number(stored);
  }
  if (is_date) {
    return parse_instant(stated.as_string()) ==
           (stored.is_number() ? stored.as_integer() : parse_instant(stored.as_string()));
  }
  const auto is_structured = [](const Value& value) {
    return value.is_array() || value.is_object();
  };
  return is_structured(stated) || is_structured(stored) ? same_text(stated, stored)
                                                        : loose_text(stated) == loose_text(stored);
}

std::string file_fault(const Value& value, const Field* field, const Dataset& dataset) {
  for (const Value& item : value.items()) {
    if (std::string fault = file_fault(item, field, dataset); !fault.empty()) {
      return fault;
    }
  }
  if (value.find("$file") == nullptr) {
    return "";
  }
  const std::string_view path = value["$file"].as_string();
  if (field != nullptr && !holds(words("file image avatar video audio"), field->type)) {
    return "a field of type " + field->type + " takes no $file";
  }
  if (any_of(split(path, '/'), [](std::string_view part) {
        return part.empty() || part == "." || part == ".." || contains(part, "\\");
      })) {
    return quote(path) + " is not a plain relative path";
  }
  const Value* entry = (*dataset.source)["files"].find(path);
  if (entry == nullptr) {
    return "`files` has no " + quote(path);
  }
  const std::optional<std::string> bytes = traffic::decode_base64((*entry)["data"].as_string());
  const bool matches = bytes && (*entry)["size"] == count_value(bytes->size()) &&
                       (*entry)["sha256"].as_string() == sha256_hex(*bytes);
  return matches ? "" : "the data of " + quote(path) + " does not match its size and sha256";
}

}  // namespace semproof::seed
