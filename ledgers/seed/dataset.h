#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "validator/document/document.h"
#include "validator/finding/finding.h"

namespace semproof::seed {

enum class Mode : std::uint8_t { kUpsert, kUpdate, kIgnore, kInsert, kReplace };

std::string_view to_string(Mode mode);
std::optional<Mode> parse_mode(std::string_view name);

/// The rows that a seed declares for one object. It points into its document.
struct Dataset {
  const Value* source = nullptr;
  Location location{};
  std::size_t index = 0;  ///< In its file.
  std::string object{};
  std::span<const Value> records{};
  std::vector<std::string> key{};
  Mode mode = Mode::kUpsert;
  std::vector<std::string> environments{};
  std::vector<std::string> locales{};  ///< Every locale, if empty.
  std::set<std::string, std::less<>> create_only{};
  std::vector<std::string> depends_on{};

  /// An empty environment or locale is unknown, and excludes nothing.
  [[nodiscard]] bool is_in_scope(std::string_view environment, std::string_view locale) const;
  /// A record's or a row's key; empty if a part of it is missing, null or empty.
  [[nodiscard]] std::string key_of(const Value& row) const;
  /// A finding about the part at a JSON Pointer into the dataset, with `code` and a dotted `path`.
  [[nodiscard]] Finding finding(const Rule& rule, std::string_view code, std::string_view pointer,
                                const std::string& message) const;
};

/// Whether a document is one dataset, a list of them, or `{seeds: [...]}`.
bool looks_like_seeds(const Value& root);

/// Reads those forms. A dataset that breaks the closed schema gives findings instead.
std::vector<Dataset> read_datasets(const Document& document, Mode default_mode,
                                   std::vector<Finding>& findings);

/// A value as JavaScript's `String` writes it.
std::string loose_text(const Value& value);

}  // namespace semproof::seed
