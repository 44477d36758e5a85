#include "validator/document/encoding.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "validator/base/text_position.h"
#include "validator/document/reader.h"
#include "validator/document/transcoder.h"

namespace semproof {
namespace {

// Hands each piece of the decompressed data to `consume`.
template <typename Consumer>
void inflate_all(std::string_view bytes, std::string_view name, const Consumer& consume) {
  constexpr int kGzipWindow = MAX_WBITS + 16;
  z_stream stream{};
  if (inflateInit2(&stream, kGzipWindow) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> cleanup(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  std::vector<char> piece(std::size_t{1} << 18U);
  while (true) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      throw InputError(in_file(name), status == Z_BUF_ERROR ? "the gzip data is cut short"
                                                            : "the gzip data is damaged");
    }
    consume(std::string_view(piece.data(), piece.size() - stream.avail_out));
    if (status == Z_STREAM_END) {
      // Padding may follow, or another member, as after `cat a.gz b.gz`.
      const std::string_view rest = bytes.substr(bytes.size() - stream.avail_in);
      if (rest.find_first_not_of('\0') == std::string_view::npos) {
        return;
      }
      inflateReset(&stream);
    }
  }
}

// The trailer's claim, which holds for one member below 4 GiB.
std::size_t claimed_size(std::string_view bytes) {
  std::size_t size = 0;
  for (std::size_t index = 1; index <= std::min<std::size_t>(4, bytes.size()); ++index) {
    size = (size << 8U) | static_cast<unsigned char>(bytes[bytes.size() - index]);
  }
  return size;
}

}  // namespace

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

std::string gunzip(std::string_view bytes, std::string_view name, std::size_t limit) {
  // Past its claim or a modest size, data is only counted until it is known to fit the limit.
  constexpr std::size_t kTrustedBytes = std::size_t{64} << 20U;
  const std::size_t room = std::min(claimed_size(bytes), kTrustedBytes);
  std::string data;
  data.reserve(room);
  std::size_t size = 0;
  inflate_all(bytes, name, [&](std::string_view piece) {
    size += piece.size();
    if (size > limit) {
      throw LimitError(in_file(name),
                       "the file decompresses to more than the limit of " + describe_size(limit));
    }
    if (size <= room) {
      data += piece;
    }
  });
  if (size > room) {
    data.clear();
    data.reserve(size);
    inflate_all(bytes, name, [&](std::string_view piece) { data += piece; });
  }
  return data;
}

std::string decode_text(std::string bytes, std::string_view name) {
  if (is_gzip(bytes)) {
    bytes = gunzip(bytes, name);
  }
  if (Transcoder transcoder(bytes); transcoder.needed()) {
    std::string text;
    transcoder.append(bytes, text);
    transcoder.finish(text);
    bytes = std::move(text);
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
