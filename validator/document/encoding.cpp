#include "validator/document/encoding.h"

#include <utility>
#include <vector>

#include "validator/base/error.h"
#include "validator/base/text_position.h"
#include "validator/document/gzip.h"
#include "validator/document/transcoder.h"

namespace semproof {
namespace {

// Hands each piece of the decoded text to `consume`.
template <typename Consumer>
void decode_pieces(std::string_view bytes, std::string_view name, const Consumer& consume) {
  ByteStream stream = as_utf8(without_gzip(ByteStream::over(bytes), std::string(name)));
  std::vector<char> piece(std::size_t{1} << 18U);
  while (const std::size_t count = stream.read(piece.data(), piece.size())) {
    consume(std::string_view(piece.data(), count));
  }
}

std::string decode_whole(std::string_view bytes, std::string_view name) {
  // A small gzip file can unpack to gigabytes. Past a modest size the text is only counted, and is
  // decoded again once it is known to fit the limit.
  constexpr std::size_t kTrustedBytes = std::size_t{32} << 20U;
  std::string text;
  std::size_t size = 0;
  decode_pieces(bytes, name, [&](std::string_view piece) {
    size += piece.size();
    if (size > kMaxFileBytes) {
      throw LimitError(in_file(name), "the file decompresses to more than the limit of " +
                                          describe_size(kMaxFileBytes));
    }
    if (size <= kTrustedBytes) {
      text += piece;
    }
  });
  if (size > kTrustedBytes) {
    text.clear();
    text.reserve(size);
    decode_pieces(bytes, name, [&](std::string_view piece) { text += piece; });
  }
  return text;
}

}  // namespace

bool is_plain_text(std::string_view bytes) { return !is_gzip(bytes) && !is_wide_text(bytes); }

std::string decode_text(std::string bytes, std::string_view name) {
  if (!is_plain_text(bytes)) {
    bytes = decode_whole(bytes, name);
  }
  // A tool that does not know the mark keeps it as text, and then writes its own in front.
  std::string_view text = bytes;
  while (text.starts_with(kUtf8ByteOrderMark)) {
    text.remove_prefix(kUtf8ByteOrderMark.size());
  }
  bytes.erase(0, bytes.size() - text.size());
  check_text(bytes, name);
  return bytes;
}

}  // namespace semproof
