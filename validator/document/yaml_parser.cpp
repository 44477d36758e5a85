// libfyaml's events become a `YamlTree` for each document. The size that every alias would expand
// to is added up on the way, so a file that would explode is refused before anything is copied.

#include <fmt/core.h>
#include <libfyaml.h>

#include <algorithm>
#include <memory>
#include <new>
#include <optional>
#include <unordered_map>
#include <utility>

#include "validator/base/file.h"
#include "validator/base/text_position.h"
#include "validator/document/modeline.h"
#include "validator/document/parsers.h"
#include "validator/document/yaml_scalar.h"
#include "validator/document/yaml_tree.h"

namespace semproof {
namespace {

using Shape = YamlNode::Shape;

std::string text_of(fy_token* token) {
  std::size_t length = 0;
  const char* text = token == nullptr ? nullptr : fy_token_get_text(token, &length);
  return text == nullptr ? std::string() : std::string(text, length);
}

class EventSource {
 public:
  EventSource(const std::string& text, std::string_view name) : name_(name) {
    fy_diag_cfg quiet{};
    fy_diag_cfg_default(&quiet);
    quiet.fp = nullptr;
    quiet.output_fn = [](fy_diag*, void*, const char*, std::size_t) {};
    diagnostics_.reset(fy_diag_create(&quiet));
    fy_parse_cfg settings{};
    settings.flags = static_cast<fy_parse_cfg_flags>(
        unsigned{FYPCF_QUIET} | unsigned{FYPCF_DEFAULT_VERSION_1_2} | unsigned{FYPCF_JSON_NONE} |
        unsigned{FYPCF_SLOPPY_FLOW_INDENTATION});
    settings.diag = diagnostics_.get();
    parser_.reset(fy_parser_create(&settings));
    if (!diagnostics_ || !parser_ ||
        fy_parser_set_string(parser_.get(), text.data(), text.size()) != 0) {
      throw std::bad_alloc();
    }
    fy_diag_set_collect_errors(diagnostics_.get(), true);
  }
  EventSource(const EventSource&) = delete;
  EventSource& operator=(const EventSource&) = delete;
  ~EventSource() { fy_parser_event_free(parser_.get(), event_); }

  // Valid until the next call; null at the end.
  fy_event* next() {
    fy_parser_event_free(parser_.get(), event_);
    event_ = fy_parser_parse(parser_.get());
    if (fy_parser_get_stream_error(parser_.get())) {
      refuse();
    }
    return event_;
  }

 private:
  [[noreturn]] void refuse() const {
    void* cursor = nullptr;
    const fy_diag_error* error = fy_diag_errors_iterate(diagnostics_.get(), &cursor);
    if (error == nullptr) {
      throw InputError(in_file(name_), "invalid YAML");
    }
    throw InputError(in_file(name_, {.line = static_cast<std::uint32_t>(error->line),
                                     .column = static_cast<std::uint32_t>(error->column)}),
                     fmt::format("invalid YAML: {}", error->msg));
  }

  std::string_view name_;
  std::unique_ptr<fy_diag, decltype(&fy_diag_destroy)> diagnostics_{nullptr, fy_diag_destroy};
  std::unique_ptr<fy_parser, decltype(&fy_parser_destroy)> parser_{nullptr, fy_parser_destroy};
  fy_event* event_ = nullptr;
};

struct Weight {
  std::size_t values = 0;
  std::size_t bytes = 0;

  void add(const Weight& other) {
    values += other.values;
    bytes += other.bytes;
  }
};

class TreeReader {
 public:
  TreeReader(const std::string& text, const ParseRequest& request)
      : source_(text), request_(request), positions_(text), modelines_(find_modelines(text)) {}

  void handle(fy_event& event) {
    switch (event.type) {
      case FYET_SCALAR:
        add_scalar(event.scalar);
        break;
      case FYET_ALIAS:
        add_alias(event.alias.anchor);
        break;
      case FYET_SEQUENCE_START:
        open(Shape::kSequence, event.sequence_start.sequence_start, event.sequence_start.anchor);
        break;
      case FYET_MAPPING_START:
        open(Shape::kMapping, event.mapping_start.mapping_start, event.mapping_start.anchor);
        break;
      case FYET_SEQUENCE_END:
      case FYET_MAPPING_END:
        close();
        break;
      case FYET_DOCUMENT_START:
        start_document(event.document_start.document_start);
        break;
      case FYET_DOCUMENT_END:
        end_document();
        break;
      default:
        break;
    }
  }

  std::vector<Document> finish() {
    pass_comments(source_.size());
    return std::move(documents_);
  }

 private:
  // A document follows the nearest modeline above its first value, even one of an earlier document.
  // Failing that, it follows the first one among its own lines.
  void pass_comments(std::size_t end) {
    for (; next_modeline_ < modelines_.size() && modelines_[next_modeline_].offset < end;
         ++next_modeline_) {
      latest_modeline_ = modelines_[next_modeline_].schema;
      if (!tree_.nodes.empty() && modeline_.empty()) {
        modeline_ = latest_modeline_;
      } else if (after_document_ && documents_.back().modeline.empty()) {
        documents_.back().modeline = latest_modeline_;
      }
    }
  }

  void pass_scalar(std::size_t end) {
    while (next_modeline_ < modelines_.size() && modelines_[next_modeline_].offset < end) {
      ++next_modeline_;
    }
  }

  void start_document(fy_token* marker) {
    if (const fy_mark* mark = marker == nullptr ? nullptr : fy_token_start_mark(marker)) {
      pass_comments(mark->input_pos);
    }
    after_document_ = false;
  }

  // libfyaml's marks leave out the `lead` characters that introduce a token. What is not written
  // at all, such as an empty value, gets the position of what came before it.
  Position position_of(fy_token* token, std::size_t lead = 0) {
    const fy_mark* mark = token == nullptr ? nullptr : fy_token_start_mark(token);
    if (mark != nullptr && mark->input_pos >= lead) {
      last_position_ = positions_.at(mark->input_pos - lead);
    }
    return last_position_;
  }

  std::size_t add_node(YamlNode node, fy_token* anchor) {
    const std::size_t index = tree_.nodes.size();
    if (index == 0) {
      modeline_ = latest_modeline_;
    }
    weights_.push_back({.values = 1, .bytes = node.text.size()});
    tree_.nodes.push_back(std::move(node));
    if (anchor != nullptr) {
      anchors_[text_of(anchor)] = index;
    }
    return index;
  }

  void attach(std::size_t index) {
    if (!open_.empty()) {
      tree_.nodes[open_.back()].children.push_back(index);
      weights_[open_.back()].add(weights_[index]);
    }
  }

  /// The `|` or `>` on the line that ends before `content`, and what follows it.
  [[nodiscard]] std::string_view block_header(std::size_t content) const {
    std::string_view text = source_.substr(scalar_end_, content - scalar_end_);
    text = text.substr(0, text.find_last_not_of("\r\n") + 1);
    text.remove_prefix(text.find_last_of("\r\n") + 1);
    while (!text.empty() && text.front() != '|' && text.front() != '>') {
      const std::size_t word = text.find_first_not_of(" \t", text.find_first_of(" \t"));
      text.remove_prefix(std::min(word, text.size()));
    }
    return text;
  }

  std::string value_of(fy_token* token, fy_scalar_style style) {
    const fy_mark* start = token == nullptr ? nullptr : fy_token_start_mark(token);
    if (start == nullptr) {
      return {};
    }
    const std::size_t end = fy_token_end_mark(token)->input_pos;
    const std::string_view source = source_.substr(start->input_pos, end - start->input_pos);
    std::string value;
    if (style == FYSS_LITERAL || style == FYSS_FOLDED) {
      value = block_scalar_value(block_header(start->input_pos), source, indents_.back());
    } else {
      value = flow_scalar_value(source, style == FYSS_PLAIN ? '\0' : source_[start->input_pos - 1]);
    }
    pass_comments(start->input_pos);
    pass_scalar(end);
    scalar_end_ = end;
    return value;
  }

  void add_scalar(const fy_event_scalar_data& scalar) {
    const fy_scalar_style style =
        scalar.value == nullptr ? FYSS_PLAIN : fy_token_scalar_style(scalar.value);
    const bool quoted = style == FYSS_SINGLE_QUOTED || style == FYSS_DOUBLE_QUOTED;
    YamlNode node{.plain = style == FYSS_PLAIN,
                  .position = last_position_,
                  .text = value_of(scalar.value, style),
                  .tag = text_of(scalar.tag)};
    if (quoted || !node.text.empty()) {
      node.position = position_of(scalar.value, quoted ? 1 : 0);
    }
    attach(add_node(std::move(node), scalar.anchor));
  }

  void add_alias(fy_token* token) {
    const std::string name = text_of(token);
    const Location place = in_file(request_.name, position_of(token, 1));
    const auto anchor = anchors_.find(name);
    if (anchor == anchors_.end()) {
      throw InputError(place, fmt::format("no anchor &{} comes before this alias", name),
                       "if it is text, such as a glob, put it in quotes");
    }
    const std::size_t target = anchor->second;
    if (std::binary_search(open_.begin(), open_.end(), target)) {
      throw InputError(place, fmt::format("the alias *{} is inside its own anchor", name));
    }
    expansion_.add(weights_[target]);
    if (expansion_.values > kMaxAliasValues || expansion_.bytes > kMaxAliasBytes) {
      throw LimitError(place, fmt::format("aliases expand past the limit of {} values or {}",
                                          kMaxAliasValues, describe_size(kMaxAliasBytes)));
    }
    const std::size_t index = add_node(
        {.shape = Shape::kAlias, .position = place.position, .children = {target}}, nullptr);
    weights_[index] = weights_[target];
    attach(index);
  }

  void open(Shape shape, fy_token* start, fy_token* anchor) {
    const Position position = position_of(start);
    if (open_.size() == kMaxNesting) {
      refuse_nesting(request_.name, position);
    }
    // A sequence that is not indented below its key has no token of its own.
    const fy_mark* mark = start == nullptr ? nullptr : fy_token_start_mark(start);
    if (mark != nullptr) {
      pass_comments(mark->input_pos);
    }
    indents_.push_back(mark == nullptr ? indents_.back() : static_cast<std::size_t>(mark->column));
    open_.push_back(add_node({.shape = shape, .position = position}, anchor));
  }

  void close() {
    const std::size_t index = open_.back();
    open_.pop_back();
    indents_.pop_back();
    attach(index);
  }

  void end_document() {
    const YamlNode& root = tree_.nodes.front();
    if (!root.plain || !root.text.empty() || !root.tag.empty()) {
      documents_.push_back(compose_yaml(tree_, request_));
      documents_.back().modeline = modeline_;
      after_document_ = true;
    }
    tree_.nodes.clear();
    weights_.clear();
    anchors_.clear();
  }

  std::string_view source_;
  std::size_t scalar_end_ = 0;  ///< Of the last scalar that was written.
  ParseRequest request_;
  PositionCounter positions_;
  std::vector<Modeline> modelines_;
  std::size_t next_modeline_ = 0;     ///< The first that has not been passed.
  std::string_view latest_modeline_;  ///< The last one passed that was a comment.
  std::string_view modeline_;         ///< Of the open document.
  bool after_document_ = false;       ///< The comments here still belong to the last document.
  Position last_position_{.line = 1, .column = 1};
  YamlTree tree_;
  std::vector<Weight> weights_;  ///< Of each node, with its aliases expanded.
  Weight expansion_;
  std::vector<std::size_t> open_;
  std::vector<std::size_t> indents_{0};  ///< Of the document, and of each open collection.
  std::unordered_map<std::string, std::size_t> anchors_;
  std::vector<Document> documents_;
};

}  // namespace

std::vector<Document> parse_yaml_text(const std::string& text, const ParseRequest& request) {
  EventSource events(text, request.name);
  TreeReader reader(text, request);
  while (fy_event* event = events.next()) {
    reader.handle(*event);
  }
  return reader.finish();
}

}  // namespace semproof
