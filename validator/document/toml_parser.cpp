// toml++ builds the tree. It rounds floats and respells dates, so those are read from the source.

#include <fmt/core.h>

#define TOML_ENABLE_FORMATTERS 0
// The name under which this version of toml++ reads TOML 1.1.
#define TOML_ENABLE_UNRELEASED_FEATURES 1
#include <toml++/toml.h>

#include <algorithm>
#include <utility>

#include "validator/base/text.h"
#include "validator/base/text_position.h"
#include "validator/base/utf8.h"
#include "validator/document/modeline.h"
#include "validator/document/number_parts.h"
#include "validator/document/parsers.h"
#include "validator/document/value_builder.h"

namespace semproof {
namespace {

Position to_position(const toml::source_region& region) {
  return {.line = region.begin.line, .column = region.begin.column};
}

// The offset just past the string or comment that starts at `at`.
std::size_t skip_opaque(std::string_view text, std::size_t at) {
  const char opener = text[at];
  if (opener == '#') {
    return std::min(text.find('\n', at), text.size());
  }
  const std::string triple(3, opener);
  const std::string_view closer = text.substr(at, text.substr(at, 3) == triple ? 3 : 1);
  for (at += closer.size(); at < text.size() && !text.substr(at).starts_with(closer); ++at) {
    at += opener == '"' && text[at] == '\\' ? 1 : 0;
  }
  return closer.size() == 1 ? at + 1 : std::min(text.find_first_not_of(opener, at), text.size());
}

// toml++ limits brackets but not dotted keys, and it recurses over the tables that they make.
void check_dotted_depth(std::string_view text, std::string_view name) {
  std::vector<std::size_t> outer;
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char byte = text[at];
    if (byte == '"' || byte == '\'' || byte == '#') {
      at = skip_opaque(text, at);
      continue;
    }
    if (byte == '.') {
      ++depth;
    } else if (byte == '[' || byte == '{') {
      outer.push_back(++depth);
    } else if ((byte == ']' || byte == '}') && !outer.empty()) {
      outer.pop_back();
    } else if (byte == ',' || byte == '\n') {
      depth = outer.empty() ? 0 : outer.back();
    }
    if (depth > kMaxNesting) {
      refuse_nesting(name, PositionCounter(text).at(at));
    }
    ++at;
  }
}

// The first modeline that is a comment, and not a line of a string.
std::string_view modeline_of(std::string_view text) {
  std::size_t at = 0;
  for (const Modeline& modeline : find_modelines(text)) {
    while (at < modeline.offset) {
      at = contains("\"'#", text.substr(at, 1)) ? skip_opaque(text, at) : at + 1;
    }
    if (at == modeline.offset) {
      return modeline.schema;
    }
  }
  return {};
}

// Finds the text at a position. Rising positions on one line take linear time in all.
class SourceText {
 public:
  explicit SourceText(std::string_view text) : text_(text) {
    for (std::size_t at = text.find('\n'); at != std::string_view::npos;
         at = text.find('\n', at + 1)) {
      line_starts_.push_back(at + 1);
    }
  }

  std::string_view from(Position position) {
    if (position.line != position_.line || position.column < position_.column) {
      position_ = {.line = position.line, .column = 1};
      offset_ = line_starts_.at(position.line - 1);
    }
    offset_ += utf8_prefix(text_.substr(offset_), position.column - position_.column).size();
    position_ = position;
    return text_.substr(offset_);
  }

 private:
  std::string_view text_;
  std::vector<std::size_t> line_starts_{0};
  Position position_;
  std::size_t offset_ = 0;
};

class Converter {
 public:
  Converter(std::string_view text, const ParseRequest& request)
      : source_(text), name_(request.name), builder_(request) {}

  Document convert(const toml::table& root) {
    add_table(root, {.line = 1, .column = 1});
    return builder_.finish();
  }

 private:
  void add(const toml::node& node) {
    const Position position = to_position(node.source());
    if (const toml::table* table = node.as_table()) {
      add_table(*table, position);
    } else if (const toml::array* array = node.as_array()) {
      builder_.open(Kind::kArray, position);
      for (const toml::node& item : *array) {
        add(item);
      }
      builder_.close();
    } else if (const auto* string = node.as_string()) {
      builder_.text(Kind::kString, string->get(), position);
    } else if (const auto* integer = node.as_integer()) {
      builder_.text(Kind::kNumber, std::to_string(integer->get()), position);
    } else if (const auto* boolean = node.as_boolean()) {
      builder_.boolean(boolean->get(), position);
    } else if (node.is_floating_point()) {
      add_float(position);
    } else {
      add_date(position);
    }
  }

  // toml++ sorts keys by name; a document keeps the order in which they were written.
  void add_table(const toml::table& table, Position position) {
    using Entry = std::pair<const toml::key*, const toml::node*>;
    std::vector<Entry> entries;
    for (const auto& [key, node] : table) {
      entries.emplace_back(&key, &node);
    }
    std::sort(entries.begin(), entries.end(), [](const Entry& left, const Entry& right) {
      return to_position(left.first->source()) < to_position(right.first->source());
    });
    builder_.open(Kind::kObject, position);
    for (const auto& [key, node] : entries) {
      check_key(*key);
      builder_.key(key->str(), to_position(key->source()));
      add(*node);
    }
    builder_.close();
  }

  // toml++ takes `+` and letters past ASCII in a bare key, from drafts that TOML 1.1 left out.
  void check_key(const toml::key& key) {
    if (is_ascii(key.str()) && !contains(key.str(), "+")) {
      return;
    }
    const Position position = to_position(key.source());
    const std::string_view written = source_.from(position);
    if (!written.starts_with('"') && !written.starts_with('\'')) {
      throw InputError(in_file(name_, position),
                       "invalid TOML: a bare key holds only ASCII letters, digits, `_` and `-`",
                       "put the key in quotes");
    }
  }

  void add_float(Position position) {
    const std::string_view rest = source_.from(position);
    const std::string_view written = rest.substr(0, rest.find_first_not_of("0123456789+-._eEinfa"));
    // toml++ takes these from a draft that TOML 1.1 left out.
    if (trim_start(rest, "+-").starts_with("0x")) {
      throw InputError(in_file(name_, position), "invalid TOML: a float cannot be hexadecimal");
    }
    std::string number(written.substr(written.starts_with('+') ? 1 : 0));
    std::erase(number, '_');
    if (number.empty() || number_length(number) != number.size()) {
      refuse_non_finite(name_, position, written);
    }
    if (!exponent_in_range(number)) {
      refuse_exponent(name_, position);
    }
    builder_.text(Kind::kNumber, number, position);
  }

  // TOML lets a space stand for the `T` that the `date-time` format needs, and since 1.1 it
  // lets a time leave out its seconds, which then are zero.
  void add_date(Position position) {
    constexpr std::size_t kDateLength = 10;
    const std::string_view rest = source_.from(position);
    std::string date(rest.substr(0, rest.find_first_not_of("0123456789+-.:TtZz ")));
    date.erase(date.find_last_not_of(' ') + 1);
    if (date.size() > kDateLength && date[kDateLength] == ' ') {
      date[kDateLength] = 'T';
    }
    if (const std::size_t colon = date.find(':'); colon != std::string::npos) {
      const std::size_t after_minutes = colon + 3;
      if (date[after_minutes] != ':') {
        date.insert(after_minutes, ":00");
      }
    }
    builder_.text(Kind::kString, date, position);
  }

  SourceText source_;
  std::string_view name_;
  ValueBuilder builder_;
};

}  // namespace

Document parse_toml_text(const std::string& text, const ParseRequest& request) {
  check_dotted_depth(text, request.name);
  try {
    Document document = Converter(text, request).convert(toml::parse(text));
    document.modeline = modeline_of(text);
    return document;
  } catch (const toml::parse_error& error) {
    if (error.description().find("TOML_MAX_NESTED_VALUES") != std::string_view::npos) {
      throw LimitError(
          in_file(request.name, to_position(error.source())),
          fmt::format("values nest deeper than the limit of {}", TOML_MAX_NESTED_VALUES));
    }
    // "Error while parsing table header: cannot redefine ..." loses its first part.
    const std::string_view description = error.description();
    const std::size_t colon = description.find(": ");
    throw InputError(
        in_file(request.name, to_position(error.source())),
        fmt::format("invalid TOML: {}",
                    description.substr(colon == std::string_view::npos ? 0 : colon + 2)));
  }
}

}  // namespace semproof
