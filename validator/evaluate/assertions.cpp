// The evaluator's keywords for each type of value.

#include <algorithm>

#include "validator/base/utf8.h"
#include "validator/document/number.h"
#include "validator/evaluate/evaluator.h"
#include "validator/regex/pattern.h"

namespace semproof::evaluate {
namespace {

using schema::Node;
using enum schema::Keyword;
using enum Validity;

/// The first item that equals an earlier one, and that earlier one.
std::optional<std::pair<std::size_t, std::size_t>> find_equal_items(std::span<const Value> items) {
  std::vector<std::pair<std::uint64_t, std::size_t>> hashes;
  hashes.reserve(items.size());
  for (const Value& item : items) {
    hashes.emplace_back(item.hash(), hashes.size());
  }
  std::sort(hashes.begin(), hashes.end());
  std::optional<std::pair<std::size_t, std::size_t>> found;
  for (auto earlier = hashes.begin(); earlier != hashes.end(); ++earlier) {
    for (auto later = earlier + 1; later != hashes.end() && later->first == earlier->first &&
                                   (!found || later->second < found->second);
         ++later) {
      if (items[earlier->second] == items[later->second]) {
        found = {earlier->second, later->second};
      }
    }
  }
  return found;
}

bool accepts_everything(const Node& node) {
  const Value& source = node.source();
  return source.as_boolean() || (source.is_object() && source.members().empty());
}

}  // namespace

format::Checker format_checker(const Node& node) {
  const std::string_view name = node.keywords().format;
  // A name that a later draft standardised means the same where an earlier schema uses it.
  const auto age = static_cast<int>(std::max(node.dialect(), schema::Dialect::kDraft4)) -
                   static_cast<int>(schema::Dialect::kDraft4);
  const format::Checker own = format::find_checker(name, static_cast<format::Edition>(age));
  return own != nullptr ? own : format::find_checker(name);
}

schema::Types type_of(const Value& value, schema::Dialect dialect) {
  switch (value.kind()) {
    case Kind::kNull:
      return schema::kNullType;
    case Kind::kBoolean:
      return schema::kBooleanType;
    case Kind::kString:
      return schema::kStringType;
    case Kind::kArray:
      return schema::kArrayType;
    case Kind::kObject:
      return schema::kObjectType;
    case Kind::kNumber:
      break;
  }
  const std::string_view text = value.number_text();
  if (text.find_first_of(".eE") == std::string_view::npos) {
    return schema::kIntegerType;
  }
  const bool spelt_as_fraction = dialect == schema::Dialect::kDraft4 &&
                                 text.find('.') != std::string_view::npos &&
                                 text.find_first_of("eE") == std::string_view::npos;
  return !spelt_as_fraction && value.as_number().is_integer() ? schema::kIntegerType
                                                              : schema::kFractionType;
}

void Evaluator::read(const Value& member_value) const {
  if (options_.members_read != nullptr) {
    options_.members_read->push_back(&member_value);
  }
}

void Evaluator::read_whole(const Value& value) const {
  if (options_.members_read == nullptr) {
    return;
  }
  for (const Value& item : value.items()) {
    read_whole(item);
  }
  for (const Member& member : value.members()) {
    read(member.value);
    read_whole(member.value);
  }
}

bool Evaluator::has_member(const Value& object, std::string_view name) const {
  const Value* found = object.find(name);
  if (found != nullptr) {
    read(*found);
  }
  return found != nullptr;
}

bool Evaluator::check_value(Visit& visit) {
  const schema::Keywords& keywords = *visit.keywords;
  const Value& value = *visit.value;
  // After a value of the wrong type, anything more that this schema could say is noise.
  if (keywords.types == 0 ||
      (options_.reading != nullptr && options_.reading->refuses(*visit.node, value))) {
    if (faults_ != nullptr) {
      note({.problem = Fault::Problem::kNothingFits});
    }
    absorb(visit, kInvalid);
    return false;
  }
  if (keywords.types != schema::kAllTypes &&
      (keywords.types & type_of(value, visit.node->dialect())) == 0) {
    refuse(visit, kType);
    return false;
  }
  if (keywords.constant != nullptr || keywords.enumeration != nullptr) {
    read_whole(value);
  }
  if (keywords.constant != nullptr && *keywords.constant != value) {
    refuse(visit, kConst);
    return false;
  }
  if (keywords.enumeration != nullptr) {
    const auto listed = keywords.enumeration->items();
    if (std::find(listed.begin(), listed.end(), value) == listed.end()) {
      refuse(visit, kEnum);
      return false;
    }
  }
  for (const schema::Opaque& opaque : keywords.opaque) {
    if (faults_ != nullptr) {
      note({.problem = Fault::Problem::kUndecided, .opaque = &opaque});
    }
    absorb(visit, kNotMeasured);
  }
  return true;
}

bool Evaluator::check_number(Visit& visit) {
  const schema::NumberKeywords& rules = *visit.keywords->number;
  const Number number = visit.value->as_number();
  return (rules.minimum == nullptr || number >= rules.minimum->as_number() ||
          refuse(visit, kMinimum)) &&
         (rules.exclusive_minimum == nullptr || number > rules.exclusive_minimum->as_number() ||
          refuse(visit, kExclusiveMinimum)) &&
         (rules.maximum == nullptr || number <= rules.maximum->as_number() ||
          refuse(visit, kMaximum)) &&
         (rules.exclusive_maximum == nullptr || number < rules.exclusive_maximum->as_number() ||
          refuse(visit, kExclusiveMaximum)) &&
         (rules.multiple_of == nullptr || number.is_multiple_of(rules.multiple_of->as_number()) ||
          refuse(visit, kMultipleOf));
}

bool Evaluator::check_string(Visit& visit) {
  const schema::Keywords& keywords = *visit.keywords;
  const std::string_view text = visit.value->as_string();
  if (const schema::StringKeywords* rules = keywords.string) {
    const std::size_t length = count_code_points(text);
    if ((length < rules->min_length && !refuse(visit, kMinLength, length)) ||
        (length > rules->max_length && !refuse(visit, kMaxLength, length))) {
      return false;
    }
    const regex::Match match =
        rules->pattern == nullptr ? regex::Match::kYes : rules->pattern->matches(text);
    if (match == regex::Match::kExhausted) {
      undecided(visit, kPattern, rules->pattern);
    } else if (match == regex::Match::kNo && !refuse(visit, kPattern)) {
      return false;
    }
  }
  if (keywords.format.empty() || !(options_.assert_formats || keywords.format_asserted)) {
    return true;
  }
  const format::Checker has_format = format_checker(*visit.node);
  return has_format == nullptr || has_format(text) || refuse(visit, kFormat);
}

bool Evaluator::check_array(Visit& visit) {
  const schema::ArrayKeywords& rules = *visit.keywords->array;
  const auto items = visit.value->items();
  if ((items.size() < rules.min_items && !refuse(visit, kMinItems, items.size())) ||
      (items.size() > rules.max_items && !refuse(visit, kMaxItems, items.size()))) {
    return false;
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Node* node = i < rules.prefix.size() ? rules.prefix[i] : rules.rest;
    if (node == nullptr) {
      break;
    }
    if (visit.marks != nullptr) {
      visit.marks->set[i] = true;
    }
    if (!absorb(visit, apply(*node, items[i], nullptr))) {
      return false;
    }
  }
  if (rules.unique && items.size() > 1) {
    read_whole(*visit.value);
    const auto equal = find_equal_items(items);
    if (equal && !refuse(visit, kUniqueItems, equal->first, equal->second)) {
      return false;
    }
  }
  return rules.contains == nullptr || check_contains(visit);
}

bool Evaluator::check_contains(Visit& visit) {
  const schema::ArrayKeywords& rules = *visit.keywords->array;
  const auto items = visit.value->items();
  Marks* marks = rules.contains_evaluates ? visit.marks : nullptr;
  std::size_t matches = 0;
  std::size_t doubts = 0;
  const Value* doubtful = nullptr;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (matches >= rules.min_contains && rules.max_contains == schema::kUnbounded &&
        !is_watched(marks)) {
      return true;
    }
    const Validity result = probe(*rules.contains, items[i], nullptr);
    matches += result == kValid ? 1 : 0;
    doubts += result == kNotMeasured ? 1 : 0;
    doubtful = result == kNotMeasured ? &items[i] : doubtful;
    if (marks != nullptr && result == kValid) {
      marks->set[i] = true;
    }
  }
  if (marks != nullptr && doubts > 0) {
    marks->uncertain = true;
  }
  if (matches + doubts < rules.min_contains) {
    return refuse(visit, rules.min_contains == 1 ? kContains : kMinContains, matches);
  }
  if (matches > rules.max_contains) {
    return refuse(visit, kMaxContains, matches);
  }
  if (doubtful != nullptr &&
      (matches < rules.min_contains || matches + doubts > rules.max_contains)) {
    explain_doubt(*rules.contains, *doubtful);
    return absorb(visit, kNotMeasured);
  }
  return true;
}

bool Evaluator::check_object(Visit& visit) {
  const schema::ObjectKeywords& rules = *visit.keywords->object;
  const auto members = visit.value->members();
  if (rules.min_properties > 1 || rules.max_properties != schema::kUnbounded) {
    for (const Member& member : members) {
      read(member.value);
    }
  }
  if ((members.size() < rules.min_properties && !refuse(visit, kMinProperties, members.size())) ||
      (members.size() > rules.max_properties && !refuse(visit, kMaxProperties, members.size()))) {
    return false;
  }
  // Searching for each name in turn would take quadratic time on a wide object.
  constexpr std::size_t kManyNames = 32;
  std::vector<std::string_view> keys;
  if (rules.required.size() > kManyNames && options_.members_read == nullptr) {
    for (const Member& member : members) {
      keys.emplace_back(member.key);
    }
    std::sort(keys.begin(), keys.end());
  }
  for (const std::string_view name : rules.required) {
    const bool present = keys.empty() ? has_member(*visit.value, name)
                                      : std::binary_search(keys.begin(), keys.end(), name);
    if (!present &&
        (options_.reading == nullptr || !options_.reading->excuses(*visit.node, name)) &&
        !refuse_absent(visit, kRequired, name)) {
      return false;
    }
  }
  if (!rules.properties.empty() || !rules.pattern_properties.empty() ||
      rules.additional != nullptr) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (!check_member(visit, i)) {
        return false;
      }
    }
  }
  return (rules.names == nullptr || check_names(visit)) && check_dependencies(visit);
}

bool Evaluator::check_member(Visit& visit, std::size_t index) {
  const schema::ObjectKeywords& rules = *visit.keywords->object;
  const Member& member = visit.value->members()[index];
  bool declared = false;
  const regex::Pattern* doubtful = nullptr;
  const auto check = [&](const Node& node) {
    declared = true;
    read(member.value);
    return absorb(visit, apply(node, member.value, nullptr));
  };
  if (const Node* node = rules.property(member.key); node != nullptr && !check(*node)) {
    return false;
  }
  for (const schema::PatternProperty& property : rules.pattern_properties) {
    const regex::Match match = property.pattern->matches(member.key);
    if (match == regex::Match::kYes && !check(*property.schema)) {
      return false;
    }
    if (match == regex::Match::kExhausted) {
      doubtful = property.pattern;
      if (probe(*property.schema, member.value, nullptr) != kValid) {
        undecided(visit, kPatternProperties, doubtful);
      }
    }
  }
  if (visit.marks != nullptr && (declared || rules.additional != nullptr)) {
    visit.marks->set[index] = true;
  } else if (visit.marks != nullptr && doubtful != nullptr) {
    visit.marks->uncertain = true;
  }
  if (declared || rules.additional == nullptr) {
    return true;
  }
  if (doubtful == nullptr) {
    return check_leftover(visit, kAdditionalProperties, *rules.additional, member);
  }
  if (probe(*rules.additional, member.value, nullptr) != kValid) {
    undecided(visit, kPatternProperties, doubtful);
  }
  return true;
}

bool Evaluator::check_leftover(Visit& visit, schema::Keyword keyword, const Node& node,
                               const Member& member) {
  if (node.keywords().types == 0) {
    return refuse_member(visit, keyword, member);
  }
  if (!accepts_everything(node)) {
    read(member.value);
  }
  return absorb(visit, apply(node, member.value, nullptr));
}

bool Evaluator::check_names(Visit& visit) {
  for (const Member& member : visit.value->members()) {
    key_of_ = &member;
    const Validity result = apply(*visit.keywords->object->names,
                                  keys_.emplace_back(Value::string(member.key)), nullptr);
    key_of_ = nullptr;
    if (!absorb(visit, result)) {
      return false;
    }
  }
  return true;
}

bool Evaluator::check_dependencies(Visit& visit) {
  const Value& value = *visit.value;
  for (const schema::Dependency& dependency : visit.keywords->object->dependencies) {
    if (!has_member(value, dependency.name)) {
      continue;
    }
    for (const std::string_view name : dependency.required) {
      if (!has_member(value, name) &&
          !refuse_absent(visit, kDependentRequired, name, dependency.name)) {
        return false;
      }
    }
    if (dependency.schema != nullptr &&
        !absorb(visit, apply(*dependency.schema, value, visit.marks))) {
      return false;
    }
  }
  return true;
}

}  // namespace semproof::evaluate
