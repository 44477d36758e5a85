#include "validator/document/value.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>

#include "validator/base/hash.h"
#include "validator/document/number.h"

namespace semproof {
namespace {

using MemberRefs = std::vector<const Member*>;

MemberRefs sorted_by_key(std::span<const Member> members) {
  MemberRefs sorted;
  sorted.reserve(members.size());
  for (const Member& member : members) {
    sorted.push_back(&member);
  }
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const Member* left, const Member* right) { return left->key < right->key; });
  return sorted;
}

bool same_members(std::span<const Member> left, std::span<const Member> right) {
  if (left.size() != right.size()) {
    return false;
  }
  // Objects usually list their keys in the same order, so sort only what is left after that.
  std::size_t done = 0;
  for (; done < left.size() && left[done].key == right[done].key; ++done) {
    if (left[done].value != right[done].value) {
      return false;
    }
  }
  if (done == left.size()) {
    return true;
  }
  const MemberRefs lefts = sorted_by_key(left.subspan(done));
  const MemberRefs rights = sorted_by_key(right.subspan(done));
  return std::equal(lefts.begin(), lefts.end(), rights.begin(),
                    [](const Member* one, const Member* other) {
                      return one->key == other->key && one->value == other->value;
                    });
}

}  // namespace

std::string_view to_string(Kind kind) {
  switch (kind) {
    case Kind::kNull:
      return "null";
    case Kind::kBoolean:
      return "boolean";
    case Kind::kNumber:
      return "number";
    case Kind::kString:
      return "string";
    case Kind::kArray:
      return "array";
    case Kind::kObject:
      break;
  }
  return "object";
}

Value::Value() noexcept : flag_(false) {}

Value::Value(const Value& other) : kind_(other.kind_), position_(other.position_), flag_(false) {
  switch (kind_) {
    case Kind::kNull:
    case Kind::kBoolean:
      flag_ = other.flag_;
      break;
    case Kind::kNumber:
    case Kind::kString:
      std::construct_at(&text_, other.text_);
      break;
    case Kind::kArray:
      std::construct_at(&items_, other.items_);
      break;
    case Kind::kObject:
      std::construct_at(&members_, other.members_);
      break;
  }
}

Value::Value(Value&& other) noexcept : flag_(false) { take(std::move(other)); }

Value& Value::operator=(const Value& other) {
  if (this != &other) {
    *this = Value(other);
  }
  return *this;
}

Value& Value::operator=(Value&& other) noexcept {
  // `other` may be one of this value's own children.
  Value held(std::move(other));
  destroy();
  take(std::move(held));
  return *this;
}

Value::~Value() { destroy(); }

void Value::destroy() noexcept {
  switch (kind_) {
    case Kind::kNull:
    case Kind::kBoolean:
      break;
    case Kind::kNumber:
    case Kind::kString:
      std::destroy_at(&text_);
      break;
    case Kind::kArray:
      std::destroy_at(&items_);
      break;
    case Kind::kObject:
      std::destroy_at(&members_);
      break;
  }
}

// This value must hold nothing that needs destroying. `other` is left null.
void Value::take(Value&& other) noexcept {
  kind_ = other.kind_;
  position_ = other.position_;
  switch (kind_) {
    case Kind::kNull:
    case Kind::kBoolean:
      flag_ = other.flag_;
      break;
    case Kind::kNumber:
    case Kind::kString:
      std::construct_at(&text_, std::move(other.text_));
      std::destroy_at(&other.text_);
      break;
    case Kind::kArray:
      std::construct_at(&items_, std::move(other.items_));
      std::destroy_at(&other.items_);
      break;
    case Kind::kObject:
      std::construct_at(&members_, std::move(other.members_));
      std::destroy_at(&other.members_);
      break;
  }
  other.kind_ = Kind::kNull;
  other.flag_ = false;
}

Value Value::boolean(bool value) {
  Value result;
  result.kind_ = Kind::kBoolean;
  result.flag_ = value;
  return result;
}

Value Value::integer(std::int64_t value) { return number_from_text(std::to_string(value)); }

Value Value::number(const Number& value) { return number_from_text(value.to_string()); }

Value Value::number_from_text(std::string text) {
  Value result = string(std::move(text));
  result.kind_ = Kind::kNumber;
  return result;
}

Value Value::string(std::string text) {
  Value result;
  std::construct_at(&result.text_, std::move(text));
  result.kind_ = Kind::kString;
  return result;
}

Value Value::array(std::vector<Value> items) {
  Value result;
  std::construct_at(&result.items_, std::move(items));
  result.kind_ = Kind::kArray;
  return result;
}

Value Value::object(std::vector<Member> members) {
  Value result;
  std::construct_at(&result.members_, std::move(members));
  result.kind_ = Kind::kObject;
  return result;
}

Value Value::object() { return object({}); }

Number Value::as_number() const { return is_number() ? Number::from_valid_text(text_) : Number(); }

const Value* Value::find(std::string_view key) const {
  for (const Member& member : members()) {
    if (member.key == key) {
      return &member.value;
    }
  }
  return nullptr;
}

Value* Value::find(std::string_view key) {
  for (Member& member : mutable_members()) {
    if (member.key == key) {
      return &member.value;
    }
  }
  return nullptr;
}

const Value& Value::operator[](std::string_view key) const {
  static const Value kMissing;
  const Value* found = find(key);
  return found != nullptr ? *found : kMissing;
}

std::span<Value> Value::mutable_items() {
  return is_array() ? std::span<Value>(items_) : std::span<Value>();
}

std::span<Member> Value::mutable_members() {
  return is_object() ? std::span<Member>(members_) : std::span<Member>();
}

Value& Value::push_back(Value item) {
  if (is_null()) {
    std::construct_at(&items_);
    kind_ = Kind::kArray;
  }
  if (!is_array()) {
    throw std::logic_error("an item was added to a value that is not an array");
  }
  items_.push_back(std::move(item));
  return *this;
}

Value& Value::set(std::string_view key, Value value) {
  if (Value* existing = find(key)) {
    *existing = std::move(value);
    return *this;
  }
  return append(std::string(key), std::move(value));
}

Value& Value::append(std::string key, Value value) {
  if (is_null()) {
    std::construct_at(&members_);
    kind_ = Kind::kObject;
  }
  if (!is_object()) {
    throw std::logic_error("a member was added to a value that is not an object");
  }
  members_.push_back({.key = std::move(key), .value = std::move(value)});
  return *this;
}

bool Value::erase(std::string_view key) {
  const std::string doomed(key);  // `key` may view a member that is about to move.
  return is_object() &&
         std::erase_if(members_, [&](const Member& member) { return member.key == doomed; }) != 0;
}

bool operator==(const Value& left, const Value& right) {
  if (left.kind_ != right.kind_) {
    return false;
  }
  switch (left.kind_) {
    case Kind::kNull:
      return true;
    case Kind::kBoolean:
      return left.flag_ == right.flag_;
    case Kind::kNumber:
      return left.text_ == right.text_ || left.as_number() == right.as_number();
    case Kind::kString:
      return left.text_ == right.text_;
    case Kind::kArray:
      return left.items_ == right.items_;
    case Kind::kObject:
      break;
  }
  return same_members(left.members_, right.members_);
}

std::uint64_t Value::hash() const {
  std::uint64_t content = 0;
  switch (kind_) {
    case Kind::kNull:
      break;
    case Kind::kBoolean:
      content = flag_ ? 1 : 0;
      break;
    case Kind::kNumber:
      content = as_number().hash();
      break;
    case Kind::kString:
      content = hash_bytes(text_);
      break;
    case Kind::kArray:
      for (const Value& item : items_) {
        content = hash_combine(content, item.hash());
      }
      break;
    case Kind::kObject:
      for (const Member& member : members_) {  // A sum, so that order does not count.
        content += hash_combine(hash_bytes(member.key), member.value.hash());
      }
      break;
  }
  return hash_combine(static_cast<std::uint64_t>(kind_), content);
}

std::int64_t Value::as_integer(std::int64_t fallback) const {
  return is_number() ? as_number().to_int64().value_or(fallback) : fallback;
}

std::vector<std::string> strings_of(const Value& value) {
  std::vector<std::string> strings;
  for (const Value& item : value.is_string() ? std::span(&value, 1) : value.items()) {
    strings.emplace_back(item.as_string());
  }
  return strings;
}

Value array_of(const std::vector<std::string>& strings) {
  Value array = Value::array();
  for (const std::string& text : strings) {
    array.push_back(Value::string(text));
  }
  return array;
}

}  // namespace semproof
