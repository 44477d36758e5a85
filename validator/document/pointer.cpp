#include "validator/document/pointer.h"

#include <charconv>

namespace semproof {
namespace {

void append_escaped(std::string& pointer, std::string_view token) {
  for (const char byte : token) {
    if (byte == '~') {
      pointer += "~0";
    } else if (byte == '/') {
      pointer += "~1";
    } else {
      pointer += byte;
    }
  }
}

}  // namespace

std::string escape_pointer_token(std::string_view token) {
  std::string escaped;
  append_escaped(escaped, token);
  return escaped;
}

std::string append_pointer(std::string_view pointer, std::string_view key) {
  std::string deeper;
  deeper.reserve(pointer.size() + key.size() + 1);
  deeper += pointer;
  deeper += '/';
  append_escaped(deeper, key);
  return deeper;
}

std::string append_pointer(std::string_view pointer, std::size_t index) {
  return append_pointer(pointer, std::to_string(index));
}

std::optional<std::vector<std::string>> split_pointer(std::string_view pointer) {
  if (!pointer.empty() && pointer.front() != '/') {
    return std::nullopt;
  }
  std::vector<std::string> tokens;
  for (std::size_t at = 0; at < pointer.size(); ++at) {
    if (pointer[at] == '/') {
      tokens.emplace_back();
    } else if (pointer[at] != '~') {
      tokens.back() += pointer[at];
    } else {
      const std::string_view code = pointer.substr(++at, 1);
      if (code != "0" && code != "1") {
        return std::nullopt;
      }
      tokens.back() += code == "0" ? '~' : '/';
    }
  }
  return tokens;
}

const Value* resolve_token(const Value& parent, std::string_view token) {
  if (!parent.is_array()) {
    return parent.find(token);
  }
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), index);
  const bool is_index = error == std::errc() && end == token.data() + token.size() &&
                        (token.size() == 1 || token.front() != '0');
  return is_index && index < parent.items().size() ? &parent.items()[index] : nullptr;
}

const Value* resolve_pointer(const Value& root, std::string_view pointer) {
  const auto tokens = split_pointer(pointer);
  if (!tokens) {
    return nullptr;
  }
  const Value* value = &root;
  for (const std::string& token : *tokens) {
    value = resolve_token(*value, token);
    if (value == nullptr) {
      break;
    }
  }
  return value;
}

}  // namespace semproof
