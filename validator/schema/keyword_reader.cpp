#include "validator/schema/keyword_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "validator/base/error.h"
#include "validator/base/hash.h"
#include "validator/base/spelling.h"
#include "validator/document/number.h"
#include "validator/document/writer.h"
#include "validator/schema/referents.h"
#include "validator/schema/store.h"
#include "validator/schema/uri.h"

namespace semproof::schema {
namespace {

using enum Keyword;

/// Up to this many properties are searched in order.
constexpr std::size_t kFewProperties = 8;

constexpr std::array<std::string_view, 7> kTypeNames = {"string", "object",  "number", "boolean",
                                                        "array",  "integer", "null"};
constexpr std::array<Types, 7> kTypeBits = {kStringType, kObjectType,  kNumberType, kBooleanType,
                                            kArrayType,  kIntegerType, kNullType};

bool is_list_of_names(const Value& value) {
  return value.is_array() && std::all_of(value.items().begin(), value.items().end(),
                                         [](const Value& item) { return item.is_string(); });
}

bool may_be_opaque(Missing policy, std::string_view uri) {
  return policy == Missing::kOpaque ||
         (policy == Missing::kOpaqueIfRemote && (is_remote(uri) || is_installed(uri)));
}

class KeywordReader {
 public:
  KeywordReader(Store& store, const Node& node)
      : store_(&store),
        node_(&node),
        language_(Store::resource_of(node).language),
        result_(&make<Keywords>()) {}

  const Keywords& read() {
    const Value& source = node_->source();
    if (source.is_object()) {
      collect(source);
      read_general();
      read_applicators();
      result_->number = has_any(kMinimum, kMultipleOf) ? read_number() : nullptr;
      result_->string = has_any(kMinLength, kPattern) ? read_string() : nullptr;
      result_->array = has_any(kMinItems, kUnevaluatedItems) ? read_array() : nullptr;
      result_->object = has_any(kMinProperties, kUnevaluatedProperties) ? read_object() : nullptr;
    } else if (source.is_boolean()) {
      result_->types = source.as_boolean() ? kAllTypes : 0;
    } else {
      refuse("", source, fmt::format("expected a schema, found {}", abbreviate(source)),
             "write an object, true or false");
    }
    result_->opaque = keep(opaque_);
    return *result_;
  }

 private:
  static constexpr std::uint64_t bit(Keyword keyword) {
    return std::uint64_t{1} << static_cast<unsigned>(keyword);
  }

  template <typename T>
  T& make() {
    return store_->allocate<T>(1).front();
  }

  template <typename T>
  std::span<const T> keep(const std::vector<T>& items) {
    if (items.empty()) {
      return {};
    }
    const std::span<T> copy = store_->allocate<T>(items.size());
    std::copy(items.begin(), items.end(), copy.begin());
    return copy;
  }

  void collect(const Value& source) {
    for (const Member& member : source.members()) {
      if (const KeywordEntry* entry = find_keyword(member.key, language_)) {
        present_ |= bit(entry->keyword);
        values_[static_cast<std::size_t>(entry->keyword)] = &member.value;
      }
    }
    if (language_.dialect < Dialect::k2019 && get(kRef) != nullptr) {
      present_ = bit(kRef);
    }
  }

  [[nodiscard]] const Value* get(Keyword keyword) const {
    return (present_ & bit(keyword)) != 0 ? values_[static_cast<std::size_t>(keyword)] : nullptr;
  }

  [[nodiscard]] bool has_any(Keyword first, Keyword last) const {
    return (present_ & ((bit(last) << 1U) - bit(first))) != 0;
  }

  /// The keyword's value, if it is there and of this kind.
  const Value* get(Keyword keyword, Kind kind, std::string_view expected) {
    const Value* value = get(keyword);
    if (value != nullptr && value->kind() != kind) {
      malformed(keyword, expected);
      return nullptr;
    }
    return value;
  }

  void malformed(Keyword keyword, std::string_view expected, std::string remedy = {}) {
    const Value& value = *values_[static_cast<std::size_t>(keyword)];
    if (remedy.empty()) {
      remedy = fmt::format("correct it, or set $schema if the schema is not in dialect {}",
                           to_string(language_.dialect));
    }
    refuse(to_string(keyword), value,
           fmt::format("{} must be {}, not {}", to_string(keyword), expected, abbreviate(value)),
           std::move(remedy));
  }

  /// Equal for two parts that cannot be read only if they surely mean the same.
  std::string_view identity_of(const Value& part) {
    return store_->keep(
        fmt::format("{} {}", to_json(part), hash_of_referents_locked(*node_, part)));
  }

  void refuse(std::string_view keyword, const Value& value, std::string message,
              std::string remedy) {
    if (!store_->catalog().options().lenient) {
      throw InputError(node_->location(keyword), "invalid schema: " + message, std::move(remedy));
    }
    opaque_.push_back(
        {Opaque::Cause::kMalformed, keyword, identity_of(value), store_->keep(message), &value});
    store_->catalog().warn(
        {Warning::Cause::kMalformed, node_->location(keyword), std::move(message)});
  }

  void read_general() {
    if (const Value* type = get(kType)) {
      result_->types = read_types(*type);
    }
    if (const Value* nullable = get(kNullable, Kind::kBoolean, "a boolean");
        nullable != nullptr && nullable->as_boolean()) {
      result_->types |= kNullType;
    }
    if (node_->dialect() == Dialect::kOpenApi30 && node_->source()["x-nullable"].as_boolean() &&
        node_->document().find("swagger") != nullptr) {
      result_->types |= kNullType;
    }
    result_->constant = get(kConst);
    result_->enumeration = get(kEnum, Kind::kArray, "an array");
    if (const Value* format = get(kFormat)) {
      result_->format = format->as_string();
      result_->format_asserted = (language_.vocabularies & kFormatAssertion) != 0;
    }
  }

  Types read_types(const Value& type) {
    Types types = 0;
    for (const Value& name : type.items().empty() ? std::span(&type, 1) : type.items()) {
      const auto* found = std::find(kTypeNames.begin(), kTypeNames.end(), name.as_string());
      if (found == kTypeNames.end()) {
        const auto near = nearest_name(name.as_string(), kTypeNames);
        malformed(kType, "the name of a JSON type or a list of them",
                  near ? fmt::format("did you mean {}?", quote(*near))
                       : "use string, number, integer, boolean, null, array or object");
        return kAllTypes;
      }
      types |= kTypeBits[static_cast<std::size_t>(found - kTypeNames.begin())];
    }
    return types;
  }

  void read_applicators() {
    if (has_any(kRef, kDynamicRef)) {
      std::vector<const Node*> targets;
      for (const Keyword keyword : {kRef, kRecursiveRef, kDynamicRef}) {
        if (const Node* target = read_reference(keyword)) {
          targets.push_back(target);
        }
      }
      result_->references = keep(targets);
    }
    if (!has_any(kAllOf, kIf)) {
      return;
    }
    result_->all_of = subschemas(kAllOf);
    result_->any_of = alternatives(kAnyOf);
    result_->one_of = alternatives(kOneOf);
    result_->negated = subschema(kNot);
    result_->condition = subschema(kIf);
    if (result_->condition != nullptr) {
      result_->then = subschema(kThen);
      result_->otherwise = subschema(kElse);
    }
  }

  const Node* read_reference(Keyword keyword) {
    const Value* reference = get(keyword, Kind::kString, "a string");
    if (reference == nullptr) {
      return nullptr;
    }
    Resolution found =
        store_->catalog().resolve(&Store::resource_of(*node_), reference->as_string());
    if (found.target.value == nullptr) {
      dangling(keyword, *reference, found);
      return nullptr;
    }
    const Value& initial = *found.target.value;
    const bool is_dynamic = keyword == kRecursiveRef
                                ? initial["$recursiveAnchor"].as_boolean()
                                : keyword == kDynamicRef && !found.anchor.empty() &&
                                      initial["$dynamicAnchor"].as_string() == found.anchor;
    if (const Target* bound = is_dynamic ? store_->binding(*node_, found.anchor) : nullptr) {
      found = {.target = *bound};
    }
    return store_->referenced(node_, found);
  }

  void dangling(Keyword keyword, const Value& reference, const Resolution& found) {
    const std::string_view name = to_string(keyword);
    std::string message =
        fmt::format("{} {} leads nowhere: {}", name, quote(reference.as_string()), found.problem);
    Catalog& catalog = store_->catalog();
    if (found.missing_uri.empty() || !may_be_opaque(catalog.options().missing, found.missing_uri)) {
      throw InputError(node_->location(name), std::move(message), found.remedy);
    }
    const std::string target =
        fmt::format("{}#{}", found.missing_uri, split_fragment(reference.as_string()).fragment);
    opaque_.push_back({Opaque::Cause::kMissingDocument, name, store_->keep(target),
                       store_->keep(message), &reference});
    catalog.warn({Warning::Cause::kMissingDocument, node_->location(name), std::move(message)});
  }

  const Node* subschema(Keyword keyword) {
    const Value* value = get(keyword);
    return value == nullptr ? nullptr : store_->child(*node_, *value);
  }

  Nodes subschemas(Keyword keyword) {
    const Value* list = get(keyword, Kind::kArray, "an array of schemas");
    if (list == nullptr) {
      return {};
    }
    const auto nodes = store_->allocate<const Node*>(list->items().size());
    std::transform(list->items().begin(), list->items().end(), nodes.begin(),
                   [this](const Value& item) { return store_->child(*node_, item); });
    return nodes;
  }

  Nodes alternatives(Keyword keyword) {
    if (const Value* list = get(keyword);
        list != nullptr && list->is_array() && list->items().empty()) {
      malformed(keyword, "an array of at least one schema");
    }
    return subschemas(keyword);
  }

  std::uint64_t count(Keyword keyword, std::uint64_t absent) {
    const Value* value = get(keyword);
    if (value == nullptr) {
      return absent;
    }
    const Number number = value->as_number();
    if (!value->is_number() || !number.is_integer() || number.sign() < 0) {
      malformed(keyword, "a whole number, zero or above");
      return absent;
    }
    const auto small = number.to_int64();
    return small ? static_cast<std::uint64_t>(*small) : kUnbounded;
  }

  void read_bound(Keyword inclusive, Keyword exclusive, const Value*& closed, const Value*& open) {
    closed = get(inclusive, Kind::kNumber, "a number");
    if (language_.dialect > Dialect::kDraft4) {
      open = get(exclusive, Kind::kNumber, "a number");
    } else if (const Value* flag = get(exclusive, Kind::kBoolean, "a boolean");
               flag != nullptr && flag->as_boolean()) {
      std::swap(closed, open);
    }
  }

  const NumberKeywords* read_number() {
    auto& number = make<NumberKeywords>();
    read_bound(kMinimum, kExclusiveMinimum, number.minimum, number.exclusive_minimum);
    read_bound(kMaximum, kExclusiveMaximum, number.maximum, number.exclusive_maximum);
    if (const Value* step = get(kMultipleOf); step != nullptr && step->as_number().sign() <= 0) {
      malformed(kMultipleOf, "a number above zero");
    } else {
      number.multiple_of = step;
    }
    return &number;
  }

  const StringKeywords* read_string() {
    auto& string = make<StringKeywords>();
    string.min_length = count(kMinLength, 0);
    string.max_length = count(kMaxLength, kUnbounded);
    if (const Value* pattern = get(kPattern, Kind::kString, "a string")) {
      string.pattern = store_->pattern(pattern->as_string());
    }
    return &string;
  }

  const ArrayKeywords* read_array() {
    auto& array = make<ArrayKeywords>();
    array.min_items = count(kMinItems, 0);
    array.max_items = count(kMaxItems, kUnbounded);
    const Value* unique = get(kUniqueItems, Kind::kBoolean, "a boolean");
    array.unique = unique != nullptr && unique->as_boolean();
    array.prefix = subschemas(kPrefixItems);
    if (const Value* items = get(kItems); items == nullptr || !items->is_array()) {
      array.rest = subschema(kItems);
    } else if (language_.dialect == Dialect::k2020) {
      malformed(kItems, "one schema",
                "2020-12 calls a list of schemas prefixItems; rename it, or "
                "set $schema to the draft that the schema is written in");
    } else {
      array.prefix = subschemas(kItems);
      array.rest = subschema(kAdditionalItems);
    }
    array.contains = subschema(kContains);
    if (array.contains != nullptr) {
      const std::size_t faults = opaque_.size();
      array.min_contains = count(kMinContains, 1);
      array.min_contains = opaque_.size() == faults ? array.min_contains : 0;
      array.max_contains = count(kMaxContains, kUnbounded);
      array.contains_evaluates = language_.dialect == Dialect::k2020;
    }
    array.unevaluated = subschema(kUnevaluatedItems);
    return &array;
  }

  const ObjectKeywords* read_object() {
    auto& object = make<ObjectKeywords>();
    object.min_properties = count(kMinProperties, 0);
    object.max_properties = count(kMaxProperties, kUnbounded);
    if (const Value* required = get(kRequired);
        required != nullptr && is_list_of_names(*required)) {
      object.required = names(*required);
    } else if (required != nullptr) {
      malformed(kRequired, "an array of property names",
                "list the property's name in the required array of the object that holds it");
    }
    const std::size_t faults = opaque_.size();
    read_properties(object);
    read_pattern_properties(object);
    // Which members are left over is unknown if either of those two could not be read.
    if (opaque_.size() == faults) {
      object.additional = subschema(kAdditionalProperties);
      object.unevaluated = subschema(kUnevaluatedProperties);
    } else {
      opaque_.back().identity = identity_of(node_->source());
    }
    object.names = subschema(kPropertyNames);
    std::vector<Dependency> dependencies;
    for (const Keyword keyword : {kDependencies, kDependentRequired, kDependentSchemas}) {
      read_dependencies(keyword, dependencies);
    }
    object.dependencies = keep(dependencies);
    return &object;
  }

  /// Names are copied, here and for `properties`, to lie beside the keywords. A pass over thousands
  /// of branches then need not fetch the document too.
  std::span<const std::string_view> names(const Value& list) {
    const auto result = store_->allocate<std::string_view>(list.items().size());
    std::transform(list.items().begin(), list.items().end(), result.begin(),
                   [this](const Value& item) { return store_->keep(item.as_string()); });
    return result;
  }

  void read_properties(ObjectKeywords& object) {
    const Value* map = get(kProperties, Kind::kObject, "an object of schemas");
    if (map == nullptr) {
      return;
    }
    const auto properties = store_->allocate<Property>(map->members().size());
    std::transform(map->members().begin(), map->members().end(), properties.begin(),
                   [this](const Member& member) {
                     return Property{store_->keep(member.key), store_->child(*node_, member.value)};
                   });
    object.properties = properties;
    if (properties.size() <= kFewProperties) {
      return;
    }
    const auto slots = store_->allocate<std::uint32_t>(std::bit_ceil(properties.size() * 2));
    for (std::uint32_t i = 0; i < properties.size(); ++i) {
      std::size_t slot = hash_bytes(properties[i].name) & (slots.size() - 1);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.size() - 1);
      }
      slots[slot] = i + 1;
    }
    object.property_slots = slots;
  }

  void read_pattern_properties(ObjectKeywords& object) {
    const Value* map = get(kPatternProperties, Kind::kObject, "an object of schemas");
    if (map == nullptr) {
      return;
    }
    const auto properties = store_->allocate<PatternProperty>(map->members().size());
    std::transform(map->members().begin(), map->members().end(), properties.begin(),
                   [this](const Member& member) {
                     return PatternProperty{store_->pattern(member.key),
                                            store_->child(*node_, member.value)};
                   });
    object.pattern_properties = properties;
  }

  void read_dependencies(Keyword keyword, std::vector<Dependency>& dependencies) {
    const Value* map = get(keyword, Kind::kObject, "an object");
    if (map == nullptr) {
      return;
    }
    for (const Member& member : map->members()) {
      if (keyword != kDependentSchemas && is_list_of_names(member.value)) {
        dependencies.push_back({.name = member.key, .required = names(member.value)});
      } else if (keyword != kDependentRequired) {
        dependencies.push_back({.name = member.key, .schema = store_->child(*node_, member.value)});
      } else {
        malformed(keyword, "an object of arrays of property names");
        return;
      }
    }
  }

  Store* store_;
  const Node* node_;
  Language language_;
  Keywords* result_;
  std::uint64_t present_ = 0;
  std::array<const Value*, kKeywordCount> values_{};
  std::vector<Opaque> opaque_;
};

}  // namespace

const Keywords& read_keywords(Store& store, const Node& node) {
  return KeywordReader(store, node).read();
}

const Node* ObjectKeywords::property(std::string_view name) const {
  if (property_slots.empty()) {
    const auto found = std::find_if(properties.begin(), properties.end(),
                                    [name](const Property& each) { return each.name == name; });
    return found == properties.end() ? nullptr : found->schema;
  }
  const std::size_t mask = property_slots.size() - 1;
  for (std::size_t slot = hash_bytes(name) & mask; property_slots[slot] != 0;
       slot = (slot + 1) & mask) {
    if (const Property& each = properties[property_slots[slot] - 1]; each.name == name) {
      return each.schema;
    }
  }
  return nullptr;
}

}  // namespace semproof::schema
