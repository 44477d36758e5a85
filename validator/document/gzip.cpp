#include "validator/document/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <new>
#include <utility>

#include "validator/base/error.h"
#include "validator/base/text_position.h"

namespace semproof {
namespace {

constexpr std::string_view kSignature = "\x1F\x8B";

class Inflater {
 public:
  Inflater(ByteStream input, std::string name) : input_(std::move(input)), name_(std::move(name)) {
    constexpr int kGzipWindow = MAX_WBITS + 16;
    if (inflateInit2(&state_, kGzipWindow) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&state_); }

  std::size_t read(char* into, std::size_t room) {
    const auto wanted =
        static_cast<uInt>(std::min<std::size_t>(room, std::numeric_limits<uInt>::max()));
    state_.next_out = reinterpret_cast<Bytef*>(into);
    state_.avail_out = wanted;
    while (state_.avail_out > 0 && !ended_) {
      const std::string_view piece = input_.peek();
      state_.next_in = reinterpret_cast<const Bytef*>(piece.data());
      state_.avail_in = static_cast<uInt>(piece.size());
      const int status = inflate(&state_, Z_NO_FLUSH);
      input_.skip(piece.size() - state_.avail_in);
      if (status == Z_STREAM_END) {
        start_next_member();
      } else if (status != Z_OK) {
        throw InputError(in_file(name_), status == Z_BUF_ERROR ? "the gzip data is cut short"
                                                               : "the gzip data is damaged");
      }
    }
    return wanted - state_.avail_out;
  }

 private:
  // Zeros may follow as padding, or another member, as after `cat a.gz b.gz`.
  void start_next_member() {
    while (input_.peek().starts_with('\0')) {
      input_.skip(1);
    }
    ended_ = input_.peek().empty();
    inflateReset(&state_);
  }

  ByteStream input_;
  std::string name_;
  z_stream state_{};
  bool ended_ = false;
};

}  // namespace

bool is_gzip(std::string_view bytes) { return bytes.starts_with(kSignature); }

ByteStream without_gzip(ByteStream stream, std::string name) {
  if (!is_gzip(stream.peek(kSignature.size()))) {
    return stream;
  }
  const auto inflater = std::make_shared<Inflater>(std::move(stream), std::move(name));
  return ByteStream(
      [inflater](char* into, std::size_t room) { return inflater->read(into, room); });
}

}  // namespace semproof
