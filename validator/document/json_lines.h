#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "validator/document/document.h"
#include "validator/document/reader.h"

namespace semproof {

inline constexpr std::size_t kMaxLineBytes = std::size_t{64} << 20U;

struct JsonLine {
  /// Without its ending, and not yet checked to be UTF-8. It lasts as long as its batch's content,
  /// and `JsonLineSplitter::kPadding` readable bytes follow it.
  std::string_view text;
  std::uint32_t number = 0;
  /// Past `kMaxLineBytes`: `text` is empty, and `read_json_line` refuses the line.
  bool too_long = false;
};

/// Some whole lines of a file.
class JsonLineBatch {
 public:
  /// The next line that is not blank; nothing at the batch's end.
  std::optional<JsonLine> next() {
    // Nearly every line is an object with nothing round it to trim. Only the first of a batch can
    // be too long.
    if (taken_ > 0 && taken_ < ends_.size()) {
      const std::string_view text = line_at(taken_);
      if (text.starts_with('{') && text.ends_with('}')) {
        return JsonLine{.text = text, .number = lines_before_ + ++taken_};
      }
    }
    return next_of_any_form();
  }

 private:
  friend class JsonLineSplitter;

  [[nodiscard]] std::string_view line_at(std::uint32_t index) const {
    const std::uint32_t start = index == 0 ? 0 : ends_[index - 1] + 1;
    return {buffer_.data() + start, ends_[index] - start};
  }
  std::optional<JsonLine> next_of_any_form();

  std::string buffer_;
  std::vector<std::uint32_t> ends_;  ///< Of each line in `buffer_`, before its line feed.
  std::uint32_t taken_ = 0;          ///< How many of them have been handed out.
  std::uint32_t lines_before_ = 0;   ///< In the file, before the batch.
  bool first_too_long_ = false;      ///< The start of the first line has been dropped.
};

/// Cuts a file into batches, holding little more than the longest line in memory. It undoes gzip, a
/// byte order mark and UTF-16 on the way.
class JsonLineSplitter {
 public:
  static constexpr std::size_t kPadding = 64;

  /// `-` is standard input.
  explicit JsonLineSplitter(const std::string& path);
  JsonLineSplitter(const JsonLineSplitter&) = delete;
  JsonLineSplitter& operator=(const JsonLineSplitter&) = delete;
  ~JsonLineSplitter();

  /// Reuses the batch's memory. False at the end. Throws `InputError` if the file cannot be read
  /// on.
  bool fill(JsonLineBatch& batch);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A line without its line feed, as a batch would hand it out; nothing if it is blank.
std::optional<JsonLine> to_json_line(std::string_view text, std::uint32_t number);

/// Reads one line. Positions, in the document and in an `InputError`, are those of the whole file.
Document read_json_line(const JsonLine& line, std::string name, const ReadOptions& options = {});

}  // namespace semproof
