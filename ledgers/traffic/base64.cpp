#include "ledgers/traffic/base64.h"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <memory>
#include "validator/base/sequence.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {

namespace iterators = boost::archive::iterators;

std::string encode_base64(std::string_view bytes) {
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  std::string text(Encoder(std::to_address(bytes.begin())), Encoder(std::to_address(bytes.end())));
  return text.append((3 - (bytes.size() % 3)) % 3, '=');
}

std::optional<std::string> decode_base64(std::string_view text) {
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  std::string digits(text);
  std::erase_if(digits, [](char c) { return c == '=' || c == ' ' || c == '\n' || c == '\r'; });
  if (!all_of(digits, [](char c) { return unicode::is_alphanumeric(c) || c == '+' || c == '/'; })) {
    return std::nullopt;
  }
  const std::size_t size = digits.size() * 3 / 4;
  digits.append((4 - (digits.size() % 4)) % 4, 'A');
  return std::string(Decoder(digits.data()), Decoder(digits.data() + digits.size()))
      .substr(0, size);
}

}  // namespace semproof::traffic
