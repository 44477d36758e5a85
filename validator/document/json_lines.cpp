#include "validator/document/json_lines.h"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "validator/base/file.h"
#include "validator/base/file_descriptor.h"
#include "validator/base/text_position.h"
#include "validator/document/parsers.h"
#include "validator/document/transcoder.h"

namespace semproof {
namespace {

constexpr unsigned kPieceBytes = 1U << 18U;

// A file's text as UTF-8, in pieces. zlib passes data that is not gzip through unchanged.
class TextStream {
 public:
  explicit TextStream(const std::string& path) : name_(path == "-" ? "<stdin>" : path) {
    FileDescriptor file = path == "-" ? FileDescriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0))
                                      : FileDescriptor::open_for_reading(path);
    file_.reset(gzdopen(file.get(), "rb"));
    if (!file_) {
      throw InputError(in_file(name_), "cannot read the file: " + describe_errno(errno));
    }
    file.release();
  }

  /// Writes more text to `buffer` from `size` on, and returns its new size. The buffer only grows,
  /// so that it is not cleared for each piece.
  std::size_t append_piece(std::string& buffer, std::size_t size) {
    buffer.resize(std::max(buffer.size(), size + kPieceBytes));
    const std::string_view piece(buffer.data() + size, read(buffer.data() + size));
    ended_ = piece.empty();
    if (!transcoder_) {
      transcoder_.emplace(piece);
    }
    if (!transcoder_->needed()) {
      return size + piece.size();
    }
    std::string text;
    transcoder_->append(std::string(piece), text);
    if (ended_) {
      transcoder_->finish(text);
    }
    buffer.replace(size, text.size(), text);
    return size + text.size();
  }

  [[nodiscard]] bool ended() const { return ended_; }

 private:
  std::size_t read(char* destination) {
    const int count = gzread(file_.get(), destination, kPieceBytes);
    if (count > 0) {
      return static_cast<std::size_t>(count);
    }
    int status = Z_OK;
    gzerror(file_.get(), &status);
    if (status == Z_ERRNO) {
      throw InputError(in_file(name_), "cannot read the file: " + describe_errno(errno));
    }
    if (status != Z_OK) {
      throw InputError(in_file(name_), status == Z_BUF_ERROR ? "the gzip data is cut short"
                                                             : "the gzip data is damaged");
    }
    return 0;
  }

  std::string name_;
  std::unique_ptr<gzFile_s, decltype(&gzclose)> file_{nullptr, gzclose};
  std::optional<Transcoder> transcoder_;
  bool ended_ = false;
};

}  // namespace

struct JsonLineSplitter::State {
  TextStream stream;
  std::string unfinished{};  ///< The start of the next line.
  std::uint32_t lines = 0;
};

JsonLineSplitter::JsonLineSplitter(const std::string& path)
    : state_(std::make_unique<State>(State{.stream = TextStream(path)})) {}

JsonLineSplitter::~JsonLineSplitter() = default;

bool JsonLineSplitter::fill(JsonLineBatch& batch) {
  State& state = *state_;
  if (state.stream.ended()) {
    return false;
  }
  std::string& buffer = batch.buffer_;
  buffer.replace(0, state.unfinished.size(), state.unfinished);
  std::size_t size = state.unfinished.size();
  std::size_t end = 0;
  batch.first_too_long_ = false;
  while (end == 0 && !state.stream.ended()) {
    if (size > kMaxLineBytes + 1) {
      batch.first_too_long_ = true;
      size = 0;
    }
    const std::size_t searched = size;
    size = state.stream.append_piece(buffer, size);
    const std::size_t last = std::string_view(buffer).substr(searched, size - searched).rfind('\n');
    end = last == std::string_view::npos ? 0 : searched + last + 1;
  }
  end = state.stream.ended() ? size : end;
  buffer.resize(std::max(buffer.size(), size + kPadding));
  state.unfinished.assign(buffer, end, size - end);
  batch.rest_ = std::string_view(buffer).substr(0, end);
  batch.number_ = state.lines;
  for (std::size_t at = batch.rest_.find('\n'); at != std::string_view::npos;
       at = batch.rest_.find('\n', at + 1)) {
    ++state.lines;
  }
  return true;
}

std::optional<JsonLine> JsonLineBatch::next() {
  while (!rest_.empty() || first_too_long_) {
    const std::string_view text = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(text.size() + 1, rest_.size()));
    ++number_;
    if (std::exchange(first_too_long_, false)) {
      return JsonLine{.text = {}, .number = number_, .too_long = true};
    }
    if (const std::optional<JsonLine> line = to_json_line(text, number_)) {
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
