#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ledgers/traffic/exchange.h"

namespace semproof::traffic {

/// How a variable gets its value from an answer.
struct Capture {
  std::string name{};
  std::string source{};  ///< A JSON Pointer, or a header's name in lower case.
  /// If an object, the `*` of the pointer is the first row that has these members.
  Value where{};
  std::string parameter{};    ///< If set, the source holds a URL, and this parameter is taken.
  bool last_segment = false;  ///< The source holds a URL, and its last segment is taken.

  [[nodiscard]] bool is_of_header() const { return !source.empty() && !source.starts_with('/'); }
  /// Nothing if the answer has no such value.
  [[nodiscard]] std::optional<Value> find_in(const Exchange& exchange) const;
};

/// The URL in a text that is one, or the `next` one of a Link header. Empty for other text.
std::string_view url_in(std::string_view text);

/// `cursor`, `next_page_token`, `startingAfter`.
bool is_cursor_name(std::string_view name);

}  // namespace semproof::traffic
