#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace semproof::traffic {

std::string encode_base64(std::string_view bytes);
/// Ignores white space and padding. Nothing for any other stray character.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace semproof::traffic
