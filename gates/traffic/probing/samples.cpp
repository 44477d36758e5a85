#include "gates/traffic/probing/samples.h"

#include <fmt/core.h>

#include <array>

#include "validator/base/date.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/evaluate/evaluate.h"
#include "validator/format/format.h"

namespace semproof::probing {
namespace {

using schema::Keywords;
using schema::Node;

constexpr std::size_t kMaxParts = 64;
/// Optional members are left out below this depth, and everything below twice that.
constexpr std::size_t kFullDepth = 4;
constexpr std::uint64_t kMaxSampledItems = 50;
constexpr std::size_t kMaxChoices = 12;

/// The schemas with all that they refer to, and with one alternative of each union.
Schemas parts_of(Schemas schemas, std::size_t branch) {
  std::erase(schemas, nullptr);
  for (std::size_t next = 0; next < schemas.size() && schemas.size() < kMaxParts; ++next) {
    const Keywords& keywords = schemas[next]->keywords();
    append(schemas, keywords.references);
    append(schemas, keywords.all_of);
    for (const schema::Nodes alternatives : {keywords.any_of, keywords.one_of}) {
      Schemas useful(alternatives.begin(), alternatives.end());
      std::erase_if(useful,
                    [](const Node* each) { return each->keywords().types == schema::kNullType; });
      if (!useful.empty()) {
        schemas.push_back(useful[branch % useful.size()]);
      }
    }
  }
  return schemas;
}

/// The schemas of a member, or of the items if `token` is an index.
Schemas below(const Schemas& parts, std::string_view token) {
  Schemas found;
  for (const Node* part : parts) {
    const Keywords& keywords = part->keywords();
    if (const auto index = parse_integer(token); index && keywords.array != nullptr) {
      const auto at = static_cast<std::size_t>(*index);
      found.push_back(at < keywords.array->prefix.size() ? keywords.array->prefix[at]
                                                         : keywords.array->rest);
    } else if (keywords.object != nullptr) {
      found.push_back(keywords.object->property(token));
    }
  }
  std::erase(found, nullptr);
  return found;
}

schema::Types types_of(const Schemas& parts) {
  schema::Types types = schema::kAllTypes;
  schema::Types hinted = 0;
  for (const Node* part : parts) {
    const Keywords& keywords = part->keywords();
    types &= keywords.types;
    hinted |= (keywords.object != nullptr ? schema::kObjectType : 0U) |
              (keywords.array != nullptr ? schema::kArrayType : 0U) |
              (keywords.number != nullptr ? schema::kNumberType : 0U);
  }
  if (types != schema::kAllTypes) {
    return types;
  }
  return hinted != 0 ? hinted : schema::kStringType;
}

std::vector<Value> choices_of(const Schemas& parts) {
  for (const Node* part : parts) {
    if (const Value* constant = part->keywords().constant) {
      return {*constant};
    }
    if (const Value* enumeration = part->keywords().enumeration) {
      std::vector<Value> values(enumeration->items().begin(), enumeration->items().end());
      std::erase(values, Value());
      return values;
    }
  }
  return {};
}

std::string_view format_of(const Schemas& parts) {
  const auto* part =
      first_of(parts, [](const Node* each) { return !each->keywords().format.empty(); });
  return part != nullptr ? (*part)->keywords().format : "";
}

/// What a person would type into a field of this name and format. No text names a real host.
std::string plausible_text(std::string_view name, std::string_view format, std::size_t variant) {
  // Their order differs by letter case, by length and from the order in which they are sent.
  constexpr std::array<std::string_view, 5> kWords{"Maple stone", "Zinc river", "amber field",
                                                   "Birch harbour", "Quiet lane"};
  const std::string lower = to_lower_ascii(name);
  const auto says = [&](std::string_view word) { return contains(lower, word); };
  const std::string word(kWords.at(variant % kWords.size()));
  const std::string slug = replace_all(to_lower_ascii(word), " ", "");
  std::string day =
      Date{2041, 3, 4}.add_days(static_cast<std::int64_t>((variant * 37) % 90)).to_string();
  if (format == "date" || (format.empty() && lower.ends_with("date"))) {
    return day;
  }
  if (format == "date-time" ||
      (format.empty() && (lower.ends_with("_at") || name.ends_with("At")))) {
    return day + (lower.starts_with("end") ? "T17:30:00Z" : "T09:30:00Z");
  }
  if (format == "email" || says("email")) {
    return slug + "@example.invalid";
  }
  if (format == "uri" || format == "url" || says("url")) {
    return "https://example.invalid/" + slug;
  }
  if (const auto samples = format::samples(format); !samples.empty()) {
    return std::string(samples[variant % samples.size()]);
  }
  for (const auto& [part, text] : {std::pair{"currency", "USD"},
                                   {"country", "US"},
                                   {"phone", "+15555550100"},
                                   {"password", "Sample-pass-2041!"},
                                   {"timezone", "UTC"}}) {
    if (says(part)) {
      return text;
    }
  }
  return says("slug") || says("key") || says("user") || says("code") || says("tag") || says("sku")
             ? slug
             : word;
}

std::vector<Value> suggestions(const Schemas& parts, std::string_view name, std::size_t variant) {
  constexpr std::array<std::int64_t, 5> kNumbers{3, 7, 2, 5, 4};
  std::vector<Value> values;
  for (const Node* part : parts) {
    append(values, part->source()["examples"].items());
    values.push_back(part->source()["example"]);
  }
  const bool has_example = any_of(values, [](const Value& each) { return !each.is_null(); });
  const schema::Types types = types_of(parts);
  const std::int64_t number = kNumbers.at(variant % kNumbers.size());
  std::vector<Value> made;
  if ((types & schema::kStringType) != 0) {
    const std::string text = plausible_text(name, format_of(parts), variant);
    made = {Value::string(text), Value::string(replace_all(to_lower_ascii(text), " ", "")),
            Value::string(text.substr(0, 3))};
  } else if ((types & schema::kNumberType) != 0) {
    made = {Value::number_from_text(fmt::format("{}.25", number)), Value::integer(number),
            Value::number_from_text("0.25")};
  } else {
    made = {Value::boolean(variant % 2 == 0)};
  }
  // An example may be the only text that the server takes, while numbers should differ among rows.
  values.insert(has_example && (variant == 0 || (types & schema::kStringType) != 0)
                    ? values.end()
                    : values.begin(),
                made.begin(), made.end());
  for (const Node* part : parts) {
    values.push_back(part->source()["default"]);
  }
  std::erase(values, Value());
  return values;
}

void add_limits(const Keywords& keywords, Field& field) {
  const auto count = [](std::uint64_t limit) {
    return limit == 0 || limit == schema::kUnbounded
               ? std::nullopt
               : std::optional(Number(static_cast<std::int64_t>(limit)));
  };
  if (const auto* number = keywords.number; number != nullptr && field.value.is_number()) {
    for (const Value* limit : {number->minimum, number->exclusive_minimum}) {
      field.least = limit != nullptr ? limit->as_number() : field.least;
    }
    for (const Value* limit : {number->maximum, number->exclusive_maximum}) {
      field.most = limit != nullptr ? limit->as_number() : field.most;
    }
  } else if (keywords.string != nullptr && field.value.is_string()) {
    field.least = count(keywords.string->min_length);
    field.most = count(keywords.string->max_length);
  } else if (keywords.array != nullptr && field.value.is_array()) {
    field.least = count(keywords.array->min_items);
    field.most = count(keywords.array->max_items);
  }
}

}  // namespace

compare::Term Sampler::term_of(const Schemas& schemas) {
  const compare::View view = session_.view(compare::Access::kRequest);
  return session_.all(mapped(schemas, [&](const Node* each) { return session_.of(*each, view); }));
}

std::optional<Value> Sampler::member_of(compare::Term term, const Node* model) {
  compare::Answer answer = session_.solve(term, model);
  return answer.found() ? std::optional(std::move(answer.witness)) : std::nullopt;
}

Value Sampler::build_scalar(const Schemas& parts, std::string_view name, std::size_t variant) {
  for (Value& value : suggestions(parts, name, variant)) {
    if (all_of(parts, [&](const Node* part) {
          return evaluate::validate(*part, value) != evaluate::Validity::kInvalid;
        })) {
      return std::move(value);
    }
  }
  const compare::Term term = session_.minus(term_of(parts), session_.type(schema::kNullType));
  return member_of(term, parts.empty() ? nullptr : parts.front()).value_or(Value());
}

Value Sampler::build(const Schemas& schemas, std::string_view name, Wish wish, std::size_t depth) {
  const Schemas parts = parts_of(schemas, wish.branch);
  if (const std::vector<Value> choices = choices_of(parts); !choices.empty()) {
    return choices[wish.variant % choices.size()];
  }
  const schema::Types types = types_of(parts);
  const bool is_full = wish.is_full && depth < kFullDepth;
  if (depth > 2 * kFullDepth || (types & (schema::kObjectType | schema::kArrayType)) == 0) {
    return build_scalar(parts, name, wish.variant);
  }
  std::uint64_t count = is_full ? 2 : 1;
  std::vector<std::string_view> names;
  for (const Node* part : parts) {
    if (const schema::ArrayKeywords* array = part->keywords().array) {
      count = std::min({std::max(count, array->min_items), array->max_items, kMaxSampledItems});
    }
    if (const schema::ObjectKeywords* object = part->keywords().object) {
      append(names, object->required);
      append(names, mapped(object->properties.first(is_full ? object->properties.size() : 0),
                           [](const auto& each) { return each.name; }));
    }
  }
  Value result = (types & schema::kObjectType) != 0 ? Value::object() : Value::array();
  for (std::size_t index = 0; result.is_array() && index < count; ++index) {
    result.push_back(build(below(parts, std::to_string(index)), name,
                           {wish.is_full, wish.variant + index, wish.branch}, depth + 1));
  }
  const compare::View view = session_.view(compare::Access::kRequest);
  for (const std::string_view key : result.is_object() ? names : std::vector<std::string_view>()) {
    const Schemas member = below(parts, key);
    if (result.find(key) == nullptr &&
        !any_of(member, [&](const Node* each) { return session_.withholds(view, *each); })) {
      result.set(key, build(member, key, wish, depth + 1));
    }
  }
  return result;
}

Value Sampler::sample(const Node& schema, std::string_view name, Wish wish) {
  Value value = build({&schema}, name, wish, 0);
  const compare::Term term = term_of({&schema});
  if (session_.has(term, value)) {
    return value;
  }
  // Conditions between members defeat a value that is made part by part. Keep what parts can stay.
  compare::Term kept = term;
  for (const Member& member : value.members()) {
    const compare::Term more =
        session_.all({kept, session_.member(member.key, session_.constant(member.value))});
    kept = session_.decide(more) == compare::Outcome::kWitness ? more : kept;
  }
  return member_of(kept, &schema).value_or(value);
}

void Sampler::describe(const Node& schema, std::string_view pointer, Field& field) {
  Schemas parts = parts_of({&schema}, 0);
  for (const std::string& token : split_pointer(pointer).value_or(std::vector<std::string>())) {
    parts = parts_of(below(parts, token), 0);
  }
  field.choices = choices_of(parts);
  field.choices.resize(std::min(field.choices.size(), kMaxChoices));
  field.is_closed = field.is_closed || !field.choices.empty() || format_of(parts) == "uuid";
  field.takes_fractions = field.value.is_number() && (types_of(parts) & schema::kFractionType) != 0;
  const auto add_edge = [&](compare::Term term) {
    if (std::optional<Value> value = member_of(term, nullptr)) {
      field.edges.push_back(*std::move(value));
    }
  };
  for (const Node* part : parts) {
    const Keywords& keywords = part->keywords();
    add_limits(keywords, field);
    const compare::Term own_type = session_.type(keywords.types & ~schema::kNullType);
    if (keywords.string != nullptr && keywords.string->pattern != nullptr) {
      add_edge(term_of({part}));
      add_edge(session_.minus(
          session_.all({own_type, session_.facet(*part, compare::Facet::kMinLength)}),
          session_.facet(*part, compare::Facet::kPattern)));
    }
    if (keywords.number != nullptr && keywords.number->multiple_of != nullptr) {
      add_edge(
          session_.minus(session_.all({own_type, session_.facet(*part, compare::Facet::kMinimum)}),
                         session_.facet(*part, compare::Facet::kMultipleOf)));
    }
  }
}

std::optional<Value> Sampler::only_in(const Node& first, const Node& second) {
  return member_of(session_.minus(term_of({&first}), term_of({&second})), &first);
}

}  // namespace semproof::probing
