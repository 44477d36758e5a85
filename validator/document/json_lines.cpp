#include "validator/document/json_lines.h"

#include <algorithm>
#include <utility>

#include "validator/base/file.h"
#include "validator/base/text_position.h"
#include "validator/document/gzip.h"
#include "validator/document/parsers.h"
#include "validator/document/transcoder.h"

namespace semproof {
namespace {

constexpr unsigned kPieceBytes = 1U << 18U;

ByteStream open_text(const std::string& path) {
  const std::string name = path == "-" ? "<stdin>" : path;
  return as_utf8(without_gzip(ByteStream::open(path, name), name));
}

}  // namespace

struct JsonLineSplitter::State {
  ByteStream stream;
  bool ended = false;
  std::string unfinished{};  ///< The start of the next line.
  std::uint32_t lines = 0;
};

JsonLineSplitter::JsonLineSplitter(const std::string& path)
    : state_(std::make_unique<State>(State{.stream = open_text(path)})) {}

JsonLineSplitter::~JsonLineSplitter() = default;

bool JsonLineSplitter::fill(JsonLineBatch& batch) {
  State& state = *state_;
  if (state.ended) {
    return false;
  }
  std::string& buffer = batch.buffer_;
  buffer.replace(0, state.unfinished.size(), state.unfinished);
  std::size_t size = state.unfinished.size();
  std::size_t end = 0;
  batch.first_too_long_ = false;
  while (end == 0 && !state.ended) {
    if (size > kMaxLineBytes + 1) {
      batch.first_too_long_ = true;
      size = 0;
    }
    const std::size_t searched = size;
    // The buffer only grows, so that it is not cleared for each piece.
    buffer.resize(std::max(buffer.size(), size + kPieceBytes));
    size += state.stream.read(buffer.data() + size, kPieceBytes);
    state.ended = size == searched;
    const std::size_t last = std::string_view(buffer).substr(searched, size - searched).rfind('\n');
    end = last == std::string_view::npos ? 0 : searched + last + 1;
  }
  end = state.ended ? size : end;
  buffer.resize(std::max(buffer.size(), size + kPadding));
  state.unfinished.assign(buffer, end, size - end);
  const std::string_view lines = std::string_view(buffer).substr(0, end);
  batch.ends_.clear();
  for (std::size_t at = 0; at < end || (at == 0 && batch.first_too_long_); ++at) {
    at = std::min(lines.find('\n', at), end);
    batch.ends_.push_back(static_cast<std::uint32_t>(at));
  }
  batch.taken_ = 0;
  batch.lines_before_ = state.lines;
  state.lines += static_cast<std::uint32_t>(batch.ends_.size());
  return true;
}

std::optional<JsonLine> JsonLineBatch::next_of_any_form() {
  while (taken_ < ends_.size()) {
    const std::string_view text = line_at(taken_);
    const std::uint32_t number = lines_before_ + ++taken_;
    if (std::exchange(first_too_long_, false)) {
      return JsonLine{.text = {}, .number = number, .too_long = true};
    }
    if (const std::optional<JsonLine> line = to_json_line(text, number)) {
      return line;
    }
  }
  return std::nullopt;
}

std::optional<JsonLine> to_json_line(std::string_view text, std::uint32_t number) {
  // Files that were joined end to end each bring a mark of their own.
  while (text.starts_with(kUtf8ByteOrderMark)) {
    text.remove_prefix(kUtf8ByteOrderMark.size());
  }
  while (text.ends_with('\r')) {
    text.remove_suffix(1);
  }
  if (text.size() > kMaxLineBytes) {
    return JsonLine{.text = {}, .number = number, .too_long = true};
  }
  if (text.find_first_not_of(" \t") == std::string_view::npos) {
    return std::nullopt;
  }
  return JsonLine{.text = text, .number = number};
}

Document read_json_line(const JsonLine& line, std::string name, const ReadOptions& options) {
  if (line.too_long) {
    throw LimitError(in_file(name, {.line = line.number, .column = 1}),
                     "the line is longer than the limit of " + describe_size(kMaxLineBytes));
  }
  check_text(line.text, name, line.number);
  std::string text(line.text);
  Document document = parse_json_text(text, {.name = name,
                                             .repeated_keys = options.repeated_keys,
                                             .allow_comments = options.allow_comments,
                                             .first_line = line.number});
  document.name = std::move(name);
  document.first_line = line.number;
  if (options.keep_source) {
    document.source = std::make_shared<const std::string>(std::move(text));
  }
  return document;
}

}  // namespace semproof
