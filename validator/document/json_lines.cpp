#include "validator/document/json_lines.h"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <utility>

#include "validator/document/file.h"
#include "validator/document/file_descriptor.h"
#include "validator/document/parsers.h"
#include "validator/document/text_position.h"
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

  // False at the end of the file.
  bool append_piece(std::string& text) {
    const std::size_t start = text.size();
    text.resize(start + kPieceBytes);
    const std::size_t count = read(text.data() + start);
    text.resize(start + count);
    if (!transcoder_) {
      transcoder_.emplace(std::string_view(text).substr(start));
    }
    if (transcoder_->needed()) {
      const std::string piece = text.substr(start);
      text.resize(start);
      transcoder_->append(piece, text);
      if (count == 0) {
        transcoder_->finish(text);
      }
    }
    return count != 0;
  }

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
};

}  // namespace

struct JsonLineSplitter::State {
  TextStream stream;
  std::string buffer = std::string(kPadding, '\0');  ///< Always ends in padding.
  std::size_t start = 0;                             ///< Of the next line.
  std::size_t searched = 0;                          ///< No line feed lies from `start` to here.
  std::uint32_t number = 0;
  bool dropped = false;  ///< The current line was too long to keep.
  bool ended = false;

  [[nodiscard]] std::string_view text() const { return {buffer.data(), buffer.size() - kPadding}; }

  void refill() {
    buffer.resize(buffer.size() - kPadding);
    buffer.erase(0, std::exchange(start, 0));
    if (dropped || buffer.size() > kMaxLineBytes + 1) {
      dropped = true;
      buffer.clear();
    }
    searched = buffer.size();
    ended = !stream.append_piece(buffer);
    if (ended) {
      buffer += '\n';
    }
    buffer.append(kPadding, '\0');
  }
};

JsonLineSplitter::JsonLineSplitter(const std::string& path)
    : state_(std::make_unique<State>(State{.stream = TextStream(path)})) {}

JsonLineSplitter::~JsonLineSplitter() = default;

std::optional<JsonLine> JsonLineSplitter::next() {
  State& state = *state_;
  while (true) {
    const std::size_t end = state.text().find('\n', state.searched);
    if (end == std::string_view::npos) {
      if (state.ended) {
        return std::nullopt;
      }
      state.refill();
      continue;
    }
    const std::string_view text = state.text().substr(state.start, end - state.start);
    state.start = state.searched = end + 1;
    ++state.number;
    if (std::exchange(state.dropped, false)) {
      return JsonLine{.text = {}, .number = state.number, .too_long = true};
    }
    if (const std::optional<JsonLine> line = to_json_line(text, state.number)) {
      return line;
    }
  }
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
