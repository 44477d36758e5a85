// Faults in words.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "validator/base/spelling.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"
#include "validator/evaluate/fault.h"
#include "validator/evaluate/outline.h"
#include "validator/regex/pattern.h"

namespace semproof::evaluate {
namespace {

using schema::Keyword;
using schema::Node;
using Problem = Fault::Problem;

constexpr std::size_t kShownValues = 8;
constexpr std::size_t kShownWidth = 60;

std::string brief(const Value& value) { return abbreviate(value, kShownWidth); }

std::string brief(std::string_view text) { return brief(Value::string(std::string(text))); }

std::string join(const std::vector<std::string>& words, std::string_view last_link = " or ") {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    text += i == 0 ? "" : i + 1 == words.size() ? last_link : ", ";
    text += words[i];
  }
  return text;
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string wrong_type(schema::Types types, const Value& found) {
  constexpr std::array<std::pair<schema::Types, std::string_view>, 7> kNames = {{
      {schema::kStringType, "a string"},
      {schema::kNumberType, "a number"},
      {schema::kIntegerType, "an integer"},
      {schema::kBooleanType, "a boolean"},
      {schema::kArrayType, "an array"},
      {schema::kObjectType, "an object"},
      {schema::kNullType, "null"},
  }};
  std::vector<std::string> words;
  for (const auto& [bits, name] : kNames) {
    if ((types & bits) == bits) {
      words.emplace_back(name);
      types &= static_cast<schema::Types>(~bits);
    }
  }
  if (words.empty()) {
    return "no value is allowed here";
  }
  const std::string what = found.is_object()  ? "an object"
                           : found.is_array() ? "an array"
                                              : brief(found);
  return fmt::format("expected {}, found {}", join(words), what);
}

void wrong_value(const std::vector<const Value*>& listed, Violation& violation) {
  std::vector<std::string> words;
  std::vector<std::string_view> names;
  std::size_t unshown = 0;
  for (const Value* value : listed) {
    if (words.size() == kShownValues) {
      ++unshown;
    } else if (std::string word = brief(*value);
               std::count(words.begin(), words.end(), word) == 0) {
      words.push_back(std::move(word));
    }
    if (value->is_string()) {
      names.push_back(value->as_string());
    }
  }
  if (unshown > 0) {
    words.push_back(counted(unshown, "other value", "other values"));
  }
  const Value& found = *violation.instance;
  violation.message = words.empty()
                          ? "no value is allowed here"
                          : fmt::format("expected {}, found {}", join(words), brief(found));
  if (found.is_string()) {
    violation.suggestion = nearest_name(found.as_string(), names).value_or("");
  }
}

/// The pointer from a value to one of its children or, with `levels` 2, grandchildren.
std::string way_down(const Value& parent, const Value* child, int levels) {
  const auto items = parent.items();
  if (!items.empty() && !std::less<>()(child, &items.front()) &&
      !std::less<>()(&items.back(), child)) {
    return append_pointer("", static_cast<std::size_t>(child - items.data()));
  }
  for (const Member& member : parent.members()) {
    const bool is_child = &member.value == child;
    const std::string rest = is_child || levels == 1 ? "" : way_down(member.value, child, 1);
    if (is_child || !rest.empty()) {
      return append_pointer("", member.key) + rest;
    }
  }
  return "";
}

std::string schema_step(const Node& from, const Node& to) {
  const schema::Nodes references = from.keywords().references;
  const auto found = std::find(references.begin(), references.end(), &to);
  if (found == references.end()) {
    return way_down(from.source(), &to.source(), 2);
  }
  if (found == references.begin() && from.source()["$ref"].is_string()) {
    return "/$ref";
  }
  return from.dialect() == schema::Dialect::k2019 ? "/$recursiveRef" : "/$dynamicRef";
}

/// The keyword as this schema spells it.
std::string_view spelling(const Fault& fault) {
  if (fault.opaque != nullptr) {
    return fault.opaque->keyword;
  }
  if (!fault.keyword) {
    return {};
  }
  const Node& node = *fault.trail.back().schema;
  const bool flags = node.dialect() <= schema::Dialect::kDraft4;
  if (flags && fault.keyword == Keyword::kExclusiveMinimum) {
    return "minimum";
  }
  if (flags && fault.keyword == Keyword::kExclusiveMaximum) {
    return "maximum";
  }
  if (fault.keyword == Keyword::kDependentRequired &&
      node.source()["dependentRequired"].find(fault.dependent) == nullptr) {
    return "dependencies";
  }
  return to_string(*fault.keyword);
}

void point_at(const Member& member, bool at_key, Violation& violation) {
  violation.pointer = append_pointer(violation.pointer, member.key);
  violation.instance = &member.value;
  violation.position = at_key ? member.position : member.value.position();
}

Violation locate(const Fault& fault) {
  const Step& last = fault.trail.back();
  Violation violation{.schema = last.schema,
                      .keyword = spelling(fault),
                      .instance = last.value,
                      .position = last.value->position()};
  for (std::size_t i = 1; i < fault.trail.size(); ++i) {
    const Step& from = fault.trail[i - 1];
    violation.keyword_path += schema_step(*from.schema, *fault.trail[i].schema);
    if (from.value != fault.trail[i].value) {
      violation.pointer += way_down(*from.value, fault.trail[i].value, 1);
    }
  }
  if (!violation.keyword.empty()) {
    violation.keyword_path = append_pointer(violation.keyword_path, violation.keyword);
  }
  return violation;
}

/// The value that holds the one at fault; null at the root.
const Value* container_of(const Fault& fault) {
  const auto outer = std::find_if(fault.trail.rbegin(), fault.trail.rend(), [&](const Step& step) {
    return step.value != fault.trail.back().value;
  });
  return outer == fault.trail.rend() ? nullptr : outer->value;
}

void nothing_fits(const Fault& fault, Violation& violation) {
  const Value* container = container_of(fault);
  violation.message = container != nullptr && container->is_array() ? "no item is allowed here"
                                                                    : "no value is allowed here";
  if (container == nullptr) {
    return;
  }
  for (const Member& member : container->members()) {
    if (&member.value == violation.instance) {
      violation.message = fmt::format("property {} is not allowed", brief(member.key));
      violation.position = member.position;
    }
  }
}

void unknown_member(const Fault& fault, Violation& violation) {
  const Node& node = *violation.schema;
  std::vector<std::string_view> names;
  if (fault.keyword == Keyword::kUnevaluatedProperties) {
    names = declared_names(node);
  } else {
    for (const schema::Property& property : node.keywords().object->properties) {
      names.push_back(property.name);
    }
  }
  violation.suggestion = nearest_name(fault.member->key, names).value_or("");
  violation.message = fmt::format("unknown property {}", brief(fault.member->key));
  point_at(*fault.member, true, violation);
}

std::string absent_member(const Fault& fault) {
  const Step& last = fault.trail.back();
  std::string message = fmt::format("missing required property {}", brief(fault.name));
  if (fault.keyword == Keyword::kDependentRequired) {
    message += fmt::format(", which {} needs", brief(fault.dependent));
  }
  const std::vector<std::string_view> declared = declared_names(*last.schema);
  std::vector<std::string_view> strays;
  for (const Member& member : last.value->members()) {
    if (std::find(declared.begin(), declared.end(), member.key) == declared.end()) {
      strays.emplace_back(member.key);
    }
  }
  const auto near = nearest_name(fault.name, strays);
  return near ? fmt::format("{} (is {} a misspelling?)", message, brief(*near)) : message;
}

std::string negation(const Fault& fault, Violation& violation) {
  const Node& negated = *violation.schema->keywords().negated;
  const Value& source = negated.source();
  if (source.members().empty()) {
    nothing_fits(fault, violation);
    return violation.message;
  }
  const schema::ObjectKeywords* object = negated.keywords().object;
  if (source.members().size() > 1 || object == nullptr || object->required.empty() ||
      !violation.instance->is_object()) {
    return fmt::format("{} matches a schema that it must not: {}", brief(*violation.instance),
                       brief(source));
  }
  std::vector<std::string> names;
  for (const std::string_view name : object->required) {
    names.push_back(brief(name));
  }
  return names.size() == 1 ? fmt::format("property {} is not allowed here", names.front())
                           : fmt::format("{} may not be given together", join(names, " and "));
}

/// The message of a keyword that sets a limit; empty for any other.
std::string past_limit(const Fault& fault, const Violation& violation) {
  const Value& limit = violation.schema->source()[violation.keyword];
  const auto bound = [&](std::string_view relation) {
    return fmt::format("expected {} {}, found {}", relation, brief(limit),
                       brief(*violation.instance));
  };
  const auto size = [&](std::string_view relation, std::string_view one, std::string_view many) {
    return fmt::format("expected at {} {} {}, found {}", relation, brief(limit),
                       limit.number_text() == "1" ? one : many, fault.first);
  };
  switch (*fault.keyword) {
    case Keyword::kMinimum:
      return bound("at least");
    case Keyword::kExclusiveMinimum:
      return bound("more than");
    case Keyword::kMaximum:
      return bound("at most");
    case Keyword::kExclusiveMaximum:
      return bound("less than");
    case Keyword::kMultipleOf:
      return bound("a multiple of");
    case Keyword::kMinLength:
      return size("least", "character", "characters");
    case Keyword::kMaxLength:
      return size("most", "character", "characters");
    case Keyword::kMinItems:
      return size("least", "item", "items");
    case Keyword::kMaxItems:
      return size("most", "item", "items");
    case Keyword::kMinProperties:
      return size("least", "property", "properties");
    case Keyword::kMaxProperties:
      return size("most", "property", "properties");
    case Keyword::kMinContains:
      return size("least", "item that matches contains", "items that match contains");
    case Keyword::kMaxContains:
      return size("most", "item that matches contains", "items that match contains");
    default:
      return fmt::format("{} matches no branch of {}", brief(*violation.instance),
                         violation.keyword);
  }
}

void failed_keyword(const Fault& fault, Violation& violation) {
  const schema::Keywords& keywords = violation.schema->keywords();
  const Value& found = *violation.instance;
  std::string& message = violation.message;
  switch (*fault.keyword) {
    case Keyword::kType:
      message = wrong_type(keywords.types, found);
      return;
    case Keyword::kConst:
      wrong_value({keywords.constant}, violation);
      return;
    case Keyword::kEnum: {
      std::vector<const Value*> listed;
      for (const Value& value : keywords.enumeration->items()) {
        listed.push_back(&value);
      }
      wrong_value(listed, violation);
      return;
    }
    case Keyword::kFormat:
      violation.kind = Violation::Kind::kFormat;
      message = fmt::format("{} is not a valid {}", brief(found), keywords.format);
      return;
    case Keyword::kPattern:
      message = fmt::format("{} does not match the pattern {}", brief(found),
                            keywords.string->pattern->source());
      return;
    case Keyword::kUniqueItems:
      message =
          fmt::format("item {} repeats item {}; items must be unique", fault.second, fault.first);
      violation.position = found.items()[fault.second].position();
      return;
    case Keyword::kContains:
      message =
          fmt::format("no item matches contains: {}", brief(keywords.array->contains->source()));
      return;
    case Keyword::kRequired:
    case Keyword::kDependentRequired:
      message = absent_member(fault);
      return;
    case Keyword::kAdditionalProperties:
    case Keyword::kUnevaluatedProperties:
      unknown_member(fault, violation);
      return;
    case Keyword::kNot:
      message = negation(fault, violation);
      return;
    default:
      message = past_limit(fault, violation);
  }
}

std::string doubt(const Fault& fault, std::string_view keyword) {
  if (fault.opaque != nullptr) {
    return std::string(fault.opaque->message);
  }
  if (fault.pattern == nullptr) {
    return fault.name.empty() ? fmt::format("{} depends on something undecided", keyword)
                              : std::string(fault.name);
  }
  return fault.pattern->valid()
             ? fmt::format("the pattern {} ran out of its match limit", fault.pattern->source())
             : fmt::format("the pattern {} is not a regular expression: {}",
                           fault.pattern->source(), fault.pattern->problem());
}

}  // namespace

Violation describe(const Fault& fault) {
  Violation violation = locate(fault);
  switch (fault.problem) {
    case Problem::kKeyword:
      failed_keyword(fault, violation);
      break;
    case Problem::kNothingFits:
      nothing_fits(fault, violation);
      break;
    case Problem::kWrongType:
      violation.message = wrong_type(fault.types, *violation.instance);
      break;
    case Problem::kWrongValue:
      if (fault.member != nullptr) {
        point_at(*fault.member, false, violation);
      }
      wrong_value(fault.values, violation);
      break;
    case Problem::kLacksOneOf: {
      std::vector<std::string> names;
      std::transform(fault.names.begin(), fault.names.end(), std::back_inserter(names),
                     [](std::string_view name) { return brief(name); });
      violation.message = fmt::format("missing one of the properties {}", join(names));
      break;
    }
    case Problem::kSeveralMatch:
      violation.message =
          fmt::format("{} matches branches {} and {} of oneOf, but may match only one",
                      brief(*violation.instance), fault.first, fault.second);
      break;
    case Problem::kUndecided:
      violation.kind = Violation::Kind::kUndecided;
      violation.message = doubt(fault, violation.keyword);
      break;
  }
  if (fault.key_of != nullptr) {
    violation.message = fmt::format("property name {} is not allowed: {}", brief(fault.key_of->key),
                                    violation.message);
    point_at(*fault.key_of, true, violation);
  }
  return violation;
}

}  // namespace semproof::evaluate
