#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "validator/document/document.h"
#include "validator/document/reader.h"

namespace semproof {

inline constexpr std::size_t kMaxLineBytes = std::size_t{64} << 20U;

struct JsonLine {
  /// Without its ending, and not yet checked to be UTF-8. It lasts until the splitter's next call,
  /// and `JsonLineSplitter::kPadding` readable bytes follow it.
  std::string_view text;
  std::uint32_t number = 0;
  /// Past `kMaxLineBytes`: `text` is empty, and `read_json_line` refuses the line.
  bool too_long = false;
};

/// Hands out the lines of a file that are not blank, holding little more than the longest in
/// memory. It undoes gzip, a byte order mark and UTF-16 on the way.
class JsonLineSplitter {
 public:
  static constexpr std::size_t kPadding = 64;

  /// `-` is standard input.
  explicit JsonLineSplitter(const std::string& path);
  JsonLineSplitter(const JsonLineSplitter&) = delete;
  JsonLineSplitter& operator=(const JsonLineSplitter&) = delete;
  ~JsonLineSplitter();

  /// Nothing at the end. Throws `InputError` if the file cannot be read on.
  std::optional<JsonLine> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A line without its line feed, as `JsonLineSplitter` would hand it out; nothing if it is blank.
std::optional<JsonLine> to_json_line(std::string_view text, std::uint32_t number);

/// Reads one line. Positions, in the document and in an `InputError`, are those of the whole file.
Document read_json_line(const JsonLine& line, std::string name, const ReadOptions& options = {});

}  // namespace semproof
