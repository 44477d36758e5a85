// Changes to the types, the listed values and the limits of a site.

#include <fmt/core.h>

#include <array>
#include <memory_resource>
#include <unordered_set>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/nullable.h"
#include "validator/causes/rules.h"
#include "validator/causes/survey.h"
#include "validator/document/number.h"
#include "validator/document/writer.h"
#include "validator/evaluate/outline.h"

namespace semproof::causes {
namespace {

using compare::Facet;
using compare::Term;
using schema::Types;
using Values = std::vector<const Value*>;

/// More values than this, lost or gained at one place, are one finding.
constexpr std::size_t kMaxSingleValues = 8;

std::string describe_types(Types types) {
  if (types == schema::kAllTypes || types == 0) {
    return types == 0 ? "nothing" : "anything";
  }
  constexpr auto kNames = std::to_array<std::pair<Types, std::string_view>>({
      {schema::kStringType, "a string"},
      {schema::kNumberType, "a number"},
      {schema::kIntegerType, "an integer"},
      {schema::kFractionType, "a fraction"},
      {schema::kBooleanType, "a boolean"},
      {schema::kArrayType, "an array"},
      {schema::kObjectType, "an object"},
      {schema::kNullType, "null"},
  });
  std::vector<std::string_view> names;
  for (const auto& [bits, name] : kNames) {
    if ((types & bits) == bits) {
      names.push_back(name);
      types &= static_cast<Types>(~bits);
    }
  }
  return join(names, " or ");
}

std::string type_message(const Site& site, Types before, Types after, std::string_view verb) {
  const auto lost = static_cast<Types>(before & ~after);
  const auto gained = static_cast<Types>(after & ~before);
  if (site.holds_other_members && (before == 0 || after == 0)) {
    return fmt::format("{} {} {} undeclared properties", site.parent->noun,
                       after == 0 ? "no longer" : "now", verb);
  }
  if (before == schema::kAllTypes && after != 0) {
    return fmt::format("{} must now be {}", site.noun, describe_types(after));
  }
  if (after == 0 || after == schema::kAllTypes) {
    return fmt::format("{} now {} {}", site.noun, verb, describe_types(after));
  }
  if (lost != 0 && gained != 0) {
    return fmt::format("{} changed from {} to {}", site.noun, describe_types(before),
                       describe_types(after));
  }
  return fmt::format("{} {} {} {}", site.noun, lost != 0 ? "no longer" : "now", verb,
                     describe_types(lost | gained));
}

void compare_types(Survey& survey, Site& site, Types before, Types after) {
  if (before == after) {
    return;
  }
  const bool closure = site.holds_other_members && (before == 0 || after == 0);
  const Rule& of_closure = after == 0 ? kObjectClosed : kObjectOpened;
  Finding finding =
      Survey::finding(closure ? of_closure : kTypeChanged, site, {"type", "nullable"},
                      type_message(site, before, after, survey.options.verb),
                      fmt::format("{} {} {} {}", site.noun, before, after,
                                  closure ? join(site.parent->before.declared(), " ") : ""));
  finding.identity = to_hex(hash_bytes(finding.identity));
  finding.before = describe_types(before);
  finding.after = describe_types(after);
  Suspect& suspect = survey.suspect(site, std::move(finding));
  suspect.claims[kNarrowing] = {survey.session.type(static_cast<Types>(before & ~after))};
  // The new type may be that of a new branch.
  suspect.claims[kWidening] = {survey.session.type(static_cast<Types>(after & ~before)),
                               survey.tolerates() ? Standing::kUnlessExempt : Standing::kByRole};
}

void append_listed(const Shape& shape, Values& values) {
  for (const schema::Node* node : shape.nodes()) {
    const schema::Keywords& keywords = node->keywords();
    values.push_back(keywords.constant);
    if (keywords.enumeration != nullptr) {
      append(values, mapped(keywords.enumeration->items(), [](const Value& v) { return &v; }));
    }
  }
}

/// Every value that the shape or one of its alternatives names, once.
Values listed_values(const Shape& shape) {
  Values values;
  append_listed(shape, values);
  for (const Shape& alternative : shape.alternatives()) {
    append_listed(alternative, values);
  }
  std::pmr::monotonic_buffer_resource arena;
  std::pmr::unordered_set<std::uint64_t> seen(values.size(), &arena);
  std::erase_if(values,
                [&](const Value* v) { return v == nullptr || !seen.insert(v->hash()).second; });
  return values;
}

std::string describe_values(const Values& values) {
  // The rest are only counted.
  constexpr std::size_t kShown = 6;
  std::vector<std::string> texts(values.size());
  for (std::size_t index = 0; index < std::min(values.size(), kShown + 1); ++index) {
    texts[index] = abbreviate(*values[index], 40);
  }
  return list_in_words(texts, kShown);
}

std::string hash_values(const Values& values) {
  std::uint64_t sum = 0;
  for (const Value* value : values) {
    sum += value->hash();
  }
  return to_hex(sum);
}

Types types_of(const Value& value) {
  constexpr std::array kByKind{schema::kNullType,   schema::kBooleanType, schema::kNumberType,
                               schema::kStringType, schema::kArrayType,   schema::kObjectType};
  return kByKind.at(static_cast<std::size_t>(value.kind()));
}

/// Makes the old side's lists of values take these too.
void tolerate(Survey& survey, const Site& site, Term values) {
  for (const schema::Node* node : site.before.substance()) {
    if (evaluate::admitted_values(*node) || !Shape({node}).alternatives().empty()) {
      survey.exemptions->add(
          kWidening, {.action = compare::Edit::Action::kExtend, .schema = node, .values = values});
    }
  }
}

struct Listing {
  Values values;
  Term set;
  Types types;
};

/// What `from` lists and `to` refuses, and whether `to` has begun to list its values at all.
void compare_listed(Survey& survey, Site& site, Direction direction, const Listing& from,
                    const Listing& to) {
  compare::Session& session = survey.session;
  const bool narrows = direction == kNarrowing;
  const std::string verb = fmt::format("{} {}", narrows ? "no longer" : "now", survey.options.verb);
  const Values& old_values = narrows ? from.values : to.values;
  const auto suspect = [&](const Rule& rule, std::string message, std::string_view detail,
                           Term probe) {
    Finding finding = Survey::finding(rule, site, {"enum", "const"}, std::move(message),
                                      hash_values(old_values) + " " + std::string(detail));
    finding.before = describe_values(old_values);
    finding.after = describe_values(narrows ? to.values : from.values);
    survey.suspect(site, std::move(finding)).claims[direction] = {probe};
  };
  for (const Value* value : from.values) {
    if (value->number_text().find_first_of(".eE") != std::string_view::npos &&
        value->as_number().is_integer() && session.has(to.set, *value)) {
      suspect(narrows ? kValueRefused : kValueAccepted,
              fmt::format("{} {} {}", site.noun, verb, value->number_text()), value->number_text(),
              session.constant(*value));
      survey.suspects.back().spelling = value;
    }
  }
  Values moved = from.values;
  const Term refused = session.negate(to.set);
  std::erase_if(moved, [&](const Value* value) {
    return (types_of(*value) & to.types) == 0 || !session.has(refused, *value) ||
           !session.has(from.set, *value);
  });
  // A value in place of another is mostly that one renamed, which no client can put up with.
  const bool is_tolerated =
      !narrows && survey.tolerates() && !to.values.empty() &&
      all_of(to.values, [&](const Value* value) {
        return value->is_null() || session.has(from.set, *value) || !session.has(to.set, *value);
      });
  const std::size_t batch = moved.size() > kMaxSingleValues ? moved.size() : 1;
  for (auto first = moved.begin(); first != moved.end(); first += static_cast<int>(batch)) {
    const Values some(first, first + static_cast<int>(batch));
    const Term values =
        session.any(mapped(some, [&](const Value* v) { return session.constant(*v); }));
    suspect(narrows ? kValueRefused : kValueAccepted,
            fmt::format("{} {} {}", site.noun, verb, describe_values(some)), hash_values(some),
            values);
    if (is_tolerated) {
      survey.suspects.back().claims[direction]->standing = Standing::kNever;
      tolerate(survey, site, values);
    }
  }
  if (from.values.empty() && !to.values.empty()) {
    Types types = 0;
    for (const Value* value : to.values) {
      types |= types_of(*value);
    }
    suspect(narrows ? kValuesListed : kValuesUnlisted,
            fmt::format("{} is {} limited to {}", site.noun, narrows ? "now" : "no longer",
                        describe_values(to.values)),
            site.noun + hash_values(to.values), session.type(types));
  }
}

struct Limit {
  Facet facet;
  std::string_view keyword;
  std::string_view exclusive{};
};

constexpr auto kLimits = std::to_array<Limit>({
    {Facet::kMinimum, "minimum", "exclusiveMinimum"},
    {Facet::kMaximum, "maximum", "exclusiveMaximum"},
    {Facet::kMultipleOf, "multipleOf"},
    {Facet::kMinLength, "minLength"},
    {Facet::kMaxLength, "maxLength"},
    {Facet::kPattern, "pattern"},
    {Facet::kMinItems, "minItems"},
    {Facet::kMaxItems, "maxItems"},
    {Facet::kUniqueItems, "uniqueItems"},
    {Facet::kMinProperties, "minProperties"},
    {Facet::kMaxProperties, "maxProperties"},
});

/// "maximum 900", or nothing if the shape does not set the limit.
std::string describe_limit(const Shape& shape, const Limit& limit) {
  std::vector<std::string> parts;
  for (const schema::Node* node : shape.nodes()) {
    for (const std::string_view keyword : {limit.keyword, limit.exclusive}) {
      if (const Value* value = keyword.empty() ? nullptr : node->source().find(keyword)) {
        parts.push_back(fmt::format("{} {}", keyword, abbreviate(*value, 60)));
      }
    }
  }
  return join(parts, " and ");
}

bool lists_values(const Shape& shape) {
  return any_of(shape.heads(), [](auto* head) { return evaluate::admitted_values(*head); });
}

}  // namespace

void compare_types_and_values(Survey& survey, Site& site) {
  if (survey.session.same(site.old_set, site.new_set)) {
    return;
  }
  const Listing before{listed_values(site.before), site.old_set, site.before.types()};
  const Listing after{listed_values(site.after), site.new_set, site.after.types()};
  const Types agreed = exempt_respelt_null(survey, site) ? schema::kNullType : 0;
  compare_types(survey, site, before.types | agreed, after.types | agreed);
  if (!before.values.empty() || !after.values.empty()) {
    compare_listed(survey, site, kNarrowing, before, after);
    compare_listed(survey, site, kWidening, after, before);
  }
}

void compare_limits(Survey& survey, Site& site) {
  compare::Session& session = survey.session;
  if (session.same(site.old_set, site.new_set) ||
      (!site.is_branch() && (lists_values(site.before) || lists_values(site.after)))) {
    return;
  }
  for (const Limit& limit : kLimits) {
    const std::string before = describe_limit(site.before, limit);
    const std::string after = describe_limit(site.after, limit);
    if (before.empty() && after.empty()) {
      continue;
    }
    const auto passing = [&](const Shape& shape) {
      return session.all(
          mapped(shape.nodes(), [&](auto* node) { return session.facet(*node, limit.facet); }));
    };
    const Term old_set = passing(site.before);
    const Term new_set = passing(site.after);
    if (session.same(old_set, new_set)) {
      continue;
    }
    std::string message = fmt::format("{} now has {}", site.noun, after);
    if (!before.empty()) {
      message = after.empty() ? fmt::format("{} no longer has {}", site.noun, before)
                              : fmt::format("{}, not {}", message, before);
    }
    Finding finding =
        Survey::finding(limit.facet == Facet::kPattern ? kPatternChanged : kLimitChanged, site,
                        {limit.keyword, limit.exclusive}, message,
                        fmt::format("{} {} {}", site.noun, before, after));
    finding.before = before.empty() ? "no " + std::string(limit.keyword) : before;
    finding.after = after.empty() ? "no " + std::string(limit.keyword) : after;
    Suspect& suspect = survey.suspect(site, std::move(finding));
    suspect.claims[kNarrowing] = {session.negate(new_set)};
    suspect.claims[kWidening] = {session.negate(old_set)};
  }
}

}  // namespace semproof::causes
