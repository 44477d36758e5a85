#include "gates/contracts/typescript/facts.h"

#include <algorithm>
#include <array>

#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::typescript {
namespace {

// In the order of the enums.
constexpr auto kLosses =
    std::to_array<std::string_view>({"entry", "export", "member", "omission", "write", "read",
                                     "supply", "call", "type-arguments", "subclass", "enum-value"});
constexpr auto kLeniencies = std::to_array<std::string_view>(
    {"internal", "constant", "exhaustive", "any", "output-built", "input-read", "output-written",
     "class-faked", "name-clash", "component", "declaration-form"});
constexpr auto kCauses = std::to_array<std::string_view>(
    {"no-witness", "budget", "dependency", "syntax", "crash", "stripped", "alias"});

template <typename Enum, typename Words>
Enum enum_of(const Words& words, const Value& word) {
  const auto found = std::ranges::find(words, word.as_string());
  if (found == words.end()) {
    throw NotMeasured({}, "the TypeScript child answered " + ticked(word.as_string()),
                      "install semproof whole, so that its parts are of one version");
  }
  return static_cast<Enum>(found - words.begin());
}

std::string text_of(const Value& value) { return std::string(value.as_string()); }

Difference difference_of(const Value& value) {
  const Value& place = value["place"];
  const Position position{static_cast<std::uint32_t>(place["line"].as_integer()),
                          static_cast<std::uint32_t>(place["column"].as_integer())};
  return {.specifier = text_of(value["specifier"]),
          .condition = value["required"].as_boolean() ? "require" : "",
          .name = text_of(value["export"]),
          .path = text_of(value["path"]),
          .declaration = text_of(value["declaration"]),
          .location = {text_of(place["file"]), position, {}},
          .source_line = text_of(place["source"]),
          .is_break = value["direction"].as_string() == "break",
          .before = text_of(value["before"]),
          .after = text_of(value["after"])};
}

Fact fact_of(const Value& value) {
  const Value& leniency = value["leniency"];
  return {
      difference_of(value), enum_of<Loss>(kLosses, value["loss"]),
      leniency.is_null() ? std::nullopt : std::optional(enum_of<Leniency>(kLeniencies, leniency)),
      text_of(value["program"]), text_of(value["diagnostic"])};
}

Doubt doubt_of(const Value& value) {
  return {difference_of(value), enum_of<Cause>(kCauses, value["cause"]), text_of(value["detail"])};
}

}  // namespace

std::vector<PackageFacts> read_facts(const Value& packages) {
  return mapped(packages.items(), [](const Value& package) {
    return PackageFacts{text_of(package["name"]), package["touched"].as_boolean(),
                        mapped(package["facts"].items(), fact_of),
                        mapped(package["doubts"].items(), doubt_of),
                        strings_of(package["unreached"])};
  });
}

}  // namespace semproof::typescript
