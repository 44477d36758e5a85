#include "validator/compare/logic/constants.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#include "validator/base/hash.h"
#include "validator/base/utf8.h"

namespace semproof::compare {
namespace {

template <typename T>
std::string_view bytes_of(std::span<const T> elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size_bytes()};
}

}  // namespace

Constants::Constants() {
  entries_.reserve(128);
  entries_.push_back({.kind = Kind::kNull});
  entries_.push_back({.kind = Kind::kBoolean});
  entries_.push_back({.kind = Kind::kBoolean});
}

Constant Constants::of(const Value& value) {
  switch (value.kind()) {
    case Kind::kNull:
      return kNull;
    case Kind::kBoolean:
      return value.as_boolean() ? kTrue : kFalse;
    case Kind::kNumber:
      return of_number(value.as_number());
    case Kind::kString:
      return of_string(value.as_string());
    case Kind::kArray: {
      std::vector<Constant> items;
      items.reserve(value.items().size());
      for (const Value& item : value.items()) {
        items.push_back(of(item));
      }
      return of_items(items);
    }
    case Kind::kObject:
      break;
  }
  std::vector<Field> fields;
  fields.reserve(value.members().size());
  for (const Member& member : value.members()) {
    fields.push_back({of_string(member.key), of(member.value)});
  }
  return of_fields(std::move(fields));
}

Constant Constants::of_string(std::string_view text) { return intern(Kind::kString, text); }

Constant Constants::of_number(const Number& number) {
  const std::uint64_t hash = hash_combine(0, number.hash());
  Constant id = table_.find(hash, [&](Constant other) {
    return kind(other) == Kind::kNumber && this->number(other) == number;
  });
  if (id == IdTable::kAbsent) {
    id = static_cast<Constant>(entries_.size());
    entries_.push_back({.data = &numbers_.emplace_back(number), .kind = Kind::kNumber});
    table_.add(hash, id);
  }
  return id;
}

Constant Constants::of_items(std::span<const Constant> items) {
  return intern(Kind::kArray, bytes_of(items));
}

Constant Constants::of_fields(std::vector<Field> fields) {
  std::sort(fields.begin(), fields.end(), [](Field a, Field b) { return a.name < b.name; });
  return intern(Kind::kObject, bytes_of<Field>(fields));
}

Constant Constants::set_of(std::vector<Constant> values) {
  if (!std::is_sorted(values.begin(), values.end())) {
    std::sort(values.begin(), values.end());
  }
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return of_items(values);
}

Constant Constants::intern(Kind kind, std::string_view bytes) {
  const std::uint64_t hash = hash_bytes(bytes) + static_cast<std::uint64_t>(kind);
  Constant id = table_.find(
      hash, [&](Constant other) { return entries_[other].kind == kind && text(other) == bytes; });
  if (id != IdTable::kAbsent) {
    return id;
  }
  void* copy = nullptr;
  if (!bytes.empty()) {
    copy = arena_.allocate(bytes.size(), alignof(Field));
    std::memcpy(copy, bytes.data(), bytes.size());
  }
  id = static_cast<Constant>(entries_.size());
  entries_.push_back(
      {.data = copy, .bytes = static_cast<std::uint32_t>(bytes.size()), .kind = kind});
  measure(id);
  table_.add(hash, id);
  return id;
}

void Constants::measure(Constant value) {
  Entry& entry = entries_[value];
  if (entry.kind == Kind::kString) {
    entry.size = static_cast<std::uint32_t>(count_code_points(text(value)));
    entry.weight = entry.bytes + 2;
    return;
  }
  std::uint64_t weight = 2;
  std::uint32_t depth = 0;
  const auto include = [&](Constant part) {
    weight += entries_[part].weight + 1ULL;
    depth = std::max<std::uint32_t>(depth, entries_[part].depth);
  };
  if (entry.kind == Kind::kArray) {
    entry.size = entry.bytes / sizeof(Constant);
    std::for_each(items(value).begin(), items(value).end(), include);
  } else {
    entry.size = entry.bytes / sizeof(Field);
    for (const Field field : fields(value)) {
      include(field.name);
      include(field.value);
    }
  }
  entry.weight = static_cast<std::uint32_t>(std::min<std::uint64_t>(weight, UINT32_MAX));
  entry.depth = static_cast<std::uint16_t>(std::min<std::uint32_t>(depth + 1, UINT16_MAX));
}

std::string_view Constants::text(Constant string) const {
  return {static_cast<const char*>(entries_[string].data), entries_[string].bytes};
}

const Number& Constants::number(Constant number) const {
  return *static_cast<const Number*>(entries_[number].data);
}

std::span<const Constant> Constants::items(Constant array) const {
  return {static_cast<const Constant*>(entries_[array].data), entries_[array].size};
}

std::span<const Field> Constants::fields(Constant object) const {
  return {static_cast<const Field*>(entries_[object].data), entries_[object].size};
}

std::optional<Constant> Constants::find(Constant object, Constant name) const {
  const std::span<const Field> all = fields(object);
  const auto at = std::partition_point(all.begin(), all.end(),
                                       [name](Field field) { return field.name < name; });
  return at != all.end() && at->name == name ? std::optional(at->value) : std::nullopt;
}

bool Constants::contains(Constant set, Constant value) const {
  const std::span<const Constant> all = items(set);
  return std::binary_search(all.begin(), all.end(), value);
}

Value Constants::to_value(Constant value) const {
  switch (kind(value)) {
    case Kind::kNull:
      return {};
    case Kind::kBoolean:
      return Value::boolean(value == kTrue);
    case Kind::kNumber:
      return Value::number(number(value));
    case Kind::kString:
      return Value::string(std::string(text(value)));
    case Kind::kArray: {
      Value array = Value::array();
      for (const Constant item : items(value)) {
        array.push_back(to_value(item));
      }
      return array;
    }
    case Kind::kObject:
      break;
  }
  Value object = Value::object();
  for (const Field field : fields(value)) {
    object.append(std::string(text(field.name)), to_value(field.value));
  }
  return object;
}

}  // namespace semproof::compare
