#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "validator/document/document.h"
#include "validator/document/reader.h"

// Private to this folder: one parser per syntax. Each takes text that passed `check_text`, and
// leaves the documents' names and sources to its caller.

namespace semproof {

struct ParseRequest {
  std::string_view name;
  RepeatedKeys repeated_keys = RepeatedKeys::kRefuse;
  bool allow_comments = false;
  std::uint32_t first_line = 1;
};

Document parse_json_text(const std::string& text, const ParseRequest& request);
Document parse_json5_text(const std::string& text, const ParseRequest& request);
std::vector<Document> parse_yaml_text(const std::string& text, const ParseRequest& request);
Document parse_toml_text(const std::string& text, const ParseRequest& request);

/// The decimal spelling of octal or hexadecimal digits. Throws `LimitError` past `kMaxRadixDigits`.
std::string decimal_of(std::string_view digits, int radix, const Location& place);
/// The word or character at the start of `rest`, as a message shows it.
std::string describe_token(std::string_view rest);

[[noreturn]] void refuse_nesting(std::string_view name, Position position);
[[noreturn]] void refuse_exponent(std::string_view name, Position position);
/// For an infinity or a NaN, spelt `text`.
[[noreturn]] void refuse_non_finite(std::string_view name, Position position,
                                    std::string_view text);

}  // namespace semproof
