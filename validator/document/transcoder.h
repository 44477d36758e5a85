#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Private to this folder.

namespace semproof {

inline constexpr std::string_view kUtf8ByteOrderMark = "\xEF\xBB\xBF";

/// Turns UTF-16 or UTF-32 into UTF-8, piece by piece. A malformed character becomes malformed
/// UTF-8, so that `check_text` reports it in its place.
class Transcoder {
 public:
  /// Tells the encoding from the first bytes: by a byte order mark, or by where the zeros fall.
  explicit Transcoder(std::string_view start);

  /// False for UTF-8.
  [[nodiscard]] bool needed() const { return unit_bytes_ > 1; }
  void append(std::string_view bytes, std::string& text);
  void finish(std::string& text);

 private:
  void append_unit(char32_t unit, std::string& text);

  std::size_t unit_bytes_ = 1;
  bool big_endian_ = false;
  std::string partial_unit_;
  char32_t high_surrogate_ = 0;
};

/// Throws `InputError` at the first NUL or malformed UTF-8.
void check_text(std::string_view text, std::string_view name, std::uint32_t first_line = 1);

}  // namespace semproof
