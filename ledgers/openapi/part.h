#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "validator/document/document.h"

namespace semproof::openapi {

/// A value of an API description, with where it lies. It keeps its document alive.
struct Part {
  std::shared_ptr<const Document> document{};
  const Value* value = nullptr;
  std::string pointer{};

  explicit operator bool() const { return value != nullptr; }
  /// An absent Part if there is no such member.
  [[nodiscard]] Part at(std::string_view key) const;
  [[nodiscard]] Part at(std::size_t index) const;
  /// One of this value's own members, without a search for it.
  [[nodiscard]] Part at(const Member& member) const;
  /// Null for an absent Part or member.
  [[nodiscard]] const Value& get() const;
  const Value& operator[](std::string_view key) const { return get()[key]; }
  [[nodiscard]] Location location() const;
};

/// The fields of an object that were not understood, by name: unknown ones, malformed ones, and
/// extensions that change what a server does. Annotations are not among them.
using Unread = std::map<std::string, Part>;

/// A string, or a number as it is spelt, since YAML makes one of `version: 1.0`.
std::string text_of(const Value& value);

}  // namespace semproof::openapi
