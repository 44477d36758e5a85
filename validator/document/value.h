#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "validator/base/location.h"

namespace semproof {

class Number;
struct Member;

enum class Kind : std::uint8_t { kNull, kBoolean, kNumber, kString, kArray, kObject };

/// The JSON name of a kind: "null", "boolean", and so on.
std::string_view to_string(Kind kind);

/// A JSON value that owns its children and remembers where it was read. Numbers keep their text,
/// so they are exact. Objects keep their order, and their repeated keys if the reader allowed them.
///
/// Reading a value as another kind is safe: it gives false, zero, "" or no children.
class Value {
 public:
  Value() noexcept;  ///< null
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  static Value boolean(bool value);
  static Value integer(std::int64_t value);
  static Value number(const Number& value);
  /// `text` must follow JSON's grammar for numbers.
  static Value number_from_text(std::string text);
  /// `text` is UTF-8; a lone surrogate is held in its three-byte form.
  static Value string(std::string text);
  static Value array(std::vector<Value> items = {});
  static Value object(std::vector<Member> members);
  static Value object();

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_null() const { return kind_ == Kind::kNull; }
  [[nodiscard]] bool is_boolean() const { return kind_ == Kind::kBoolean; }
  [[nodiscard]] bool is_number() const { return kind_ == Kind::kNumber; }
  [[nodiscard]] bool is_string() const { return kind_ == Kind::kString; }
  [[nodiscard]] bool is_array() const { return kind_ == Kind::kArray; }
  [[nodiscard]] bool is_object() const { return kind_ == Kind::kObject; }

  [[nodiscard]] bool as_boolean() const { return kind_ == Kind::kBoolean && flag_; }
  [[nodiscard]] Number as_number() const;
  /// `fallback` unless this is an integer in range.
  [[nodiscard]] std::int64_t as_integer(std::int64_t fallback = 0) const;
  /// A number as it was spelt, in JSON's grammar.
  [[nodiscard]] std::string_view number_text() const {
    return is_number() ? std::string_view(text_) : std::string_view();
  }
  [[nodiscard]] std::string_view as_string() const {
    return is_string() ? std::string_view(text_) : std::string_view();
  }
  [[nodiscard]] std::span<const Value> items() const {
    return is_array() ? std::span<const Value>(items_) : std::span<const Value>();
  }
  [[nodiscard]] std::span<const Member> members() const;

  /// The first member with this key, or nullptr. Linear in the number of members.
  [[nodiscard]] const Value* find(std::string_view key) const;
  [[nodiscard]] Value* find(std::string_view key);
  /// Like `find`, but a shared null stands for a missing member, so lookups chain.
  [[nodiscard]] const Value& operator[](std::string_view key) const;

  std::span<Value> mutable_items();
  std::span<Member> mutable_members();
  /// Appends to an array. A null becomes an array first.
  Value& push_back(Value item);
  /// Replaces or appends a member and returns `*this`. A null becomes an object first.
  Value& set(std::string_view key, Value value);
  /// Appends a member without looking for its key.
  Value& append(std::string key, Value value);
  bool erase(std::string_view key);

  [[nodiscard]] Position position() const { return position_; }
  void set_position(Position position) { position_ = position; }

  /// JSON Schema's equality: 1.0 equals 1; member order and positions do not count.
  friend bool operator==(const Value& left, const Value& right);
  /// Equal values hash alike, on every machine and in every run.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  friend class ValueBuilder;

  void destroy() noexcept;
  void take(Value&& other) noexcept;

  Kind kind_ = Kind::kNull;
  Position position_;
  union {
    bool flag_;
    std::string text_;
    std::vector<Value> items_;
    std::vector<Member> members_;
  };
};

struct Member {
  std::string key;
  Value value;
  Position position{};  ///< Of the key.
};

inline std::span<const Member> Value::members() const {
  return is_object() ? std::span<const Member>(members_) : std::span<const Member>();
}

/// The strings of an array, or the one that the value is.
std::vector<std::string> strings_of(const Value& value);
Value array_of(const std::vector<std::string>& strings);
/// A string value that copies its text.
inline Value text_value(std::string_view text) { return Value::string(std::string(text)); }
/// An integer value of a size or an index.
inline Value count_value(std::size_t count) {
  return Value::integer(static_cast<std::int64_t>(count));
}

}  // namespace semproof
