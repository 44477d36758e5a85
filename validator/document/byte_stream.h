#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace semproof {

/// Bytes that are read once, in order, from memory, from a file or through a decoder.
class ByteStream {
 public:
  /// Writes at most `room` bytes to `into`, and returns how many. Zero means the end.
  using Producer = std::function<std::size_t(char* into, std::size_t room)>;

  explicit ByteStream(Producer producer) : producer_(std::move(producer)) {}
  /// `bytes` must outlive the stream.
  static ByteStream over(std::string_view bytes);
  /// `-` is standard input. `name` is for errors. Throws `InputError`, as reading may later.
  static ByteStream open(const std::string& path, std::string name);

  /// What comes next, without passing it: at least `count` bytes, unless the stream ends first.
  std::string_view peek(std::size_t count = 1);
  /// Passes bytes that `peek` has shown.
  void skip(std::size_t count) { start_ += count; }
  /// As a `Producer` does.
  std::size_t read(char* into, std::size_t room);

 private:
  Producer producer_;
  std::string peeked_;
  std::size_t start_ = 0;  ///< Of what has not been passed in `peeked_`.
};

}  // namespace semproof
