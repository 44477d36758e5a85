#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "validator/base/text_position.h"
#include "validator/document/number_parts.h"
#include "validator/document/value_builder.h"
#include "validator/document/writer.h"
#include "validator/document/yaml_tree.h"

namespace semproof {
namespace {

using Shape = YamlNode::Shape;

constexpr std::string_view kCoreTags = "tag:yaml.org,2002:";

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), text) != words.end();
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

// A decimal of the core schema (`+1`, `007`, `.5`, `5.`) in JSON's spelling.
std::optional<std::string> read_decimal(std::string_view text) {
  std::string number = text.starts_with('-') ? "-" : "";
  text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  const std::string_view whole = take_digits(text);
  const bool has_point = text.starts_with('.');
  text.remove_prefix(has_point ? 1 : 0);
  const std::string_view fraction = take_digits(text);
  if ((whole.empty() && fraction.empty()) || text.starts_with('.')) {
    return std::nullopt;
  }
  const std::size_t first = whole.find_first_not_of('0');
  number += first == std::string_view::npos ? "0" : whole.substr(first);
  if (has_point) {
    number.append(".").append(fraction.empty() ? "0" : fraction);
  }
  number += text;
  return number_length(number) == number.size() ? std::optional(number) : std::nullopt;
}

// The digits of `0x1F` or `0o17`; empty for other text.
std::string_view radix_digits(std::string_view text) {
  if (!text.starts_with("0x") && !text.starts_with("0o")) {
    return {};
  }
  const char* allowed = text[1] == 'x' ? "0123456789abcdefABCDEF" : "01234567";
  return text.find_first_not_of(allowed, 2) == std::string_view::npos ? text.substr(2) : "";
}

bool is_non_finite(std::string_view text) {
  const bool is_signed = text.starts_with('-') || text.starts_with('+');
  return is_one_of(text.substr(is_signed ? 1 : 0), {".inf", ".Inf", ".INF"}) ||
         is_one_of(text, {".nan", ".NaN", ".NAN"});
}

class Composer {
 public:
  Composer(const YamlTree& tree, const ParseRequest& request)
      : tree_(&tree), name_(request.name), builder_(request) {}

  Document compose() {
    add(0);
    return builder_.finish();
  }

 private:
  struct Entry {
    std::string_view key;
    Position position;
    std::size_t value;
  };

  [[nodiscard]] const YamlNode& target(std::size_t index) const {
    const YamlNode& node = tree_->nodes[index];
    return node.shape == Shape::kAlias ? tree_->nodes[node.children.front()] : node;
  }

  // An alias keeps its own position; what is inside it has the positions under its anchor.
  void add(std::size_t index) {
    const Position position = tree_->nodes[index].position;
    const YamlNode& node = target(index);
    if (node.shape == Shape::kScalar) {
      add_scalar(node, position);
      return;
    }
    if (node.shape == Shape::kSequence) {
      builder_.open(Kind::kArray, position);
      for (const std::size_t item : node.children) {
        add(item);
      }
    } else {
      builder_.open(Kind::kObject, position);
      for (const Entry& entry : entries(node, 0)) {
        builder_.key(entry.key, entry.position);
        add(entry.value);
      }
    }
    builder_.close();
  }

  [[nodiscard]] bool is_merge_key(std::size_t index) const {
    const YamlNode& key = target(index);
    return key.text == "<<" && (key.tag.empty() ? key.plain : key.tag.ends_with(":merge"));
  }

  // A mapping's own keys win over merged ones, and an earlier source over a later one. Where two
  // `<<` keys bring the same key, readers disagree, so it stays in twice as a repeated key.
  [[nodiscard]] std::vector<Entry> entries(const YamlNode& mapping, std::size_t depth) const {
    if (depth > kMaxNesting) {
      refuse_nesting(name_, mapping.position);
    }
    std::vector<Entry> found;
    std::vector<std::size_t> merges;
    for (std::size_t at = 0; at + 1 < mapping.children.size(); at += 2) {
      const std::size_t key = mapping.children[at];
      const Position position = tree_->nodes[key].position;
      if (target(key).shape != Shape::kScalar) {
        throw InputError(in_file(name_, position),
                         "a key must be a scalar, not a list or a mapping",
                         "if this is a template such as {{ name }}, put it in quotes");
      }
      if (is_merge_key(key)) {
        merges.push_back(mapping.children[at + 1]);
      } else {
        found.push_back(
            {.key = target(key).text, .position = position, .value = mapping.children[at + 1]});
      }
    }
    Keys own;
    for (std::size_t at = 0; !merges.empty() && at < found.size(); ++at) {
      own.insert(found[at].key);
    }
    for (const std::size_t merge : merges) {
      append_merged(merge, own, depth, found);
    }
    return found;
  }

  using Keys = std::unordered_set<std::string_view>;

  void append_merged(std::size_t merge, const Keys& own, std::size_t depth,
                     std::vector<Entry>& found) const {
    const bool is_list = target(merge).shape == Shape::kSequence;
    Keys earlier;
    for (const std::size_t source : is_list ? target(merge).children : std::vector{merge}) {
      if (target(source).shape != Shape::kMapping) {
        throw InputError(in_file(name_, tree_->nodes[source].position),
                         "the merge key << needs a mapping, or a list of mappings");
      }
      const std::vector<Entry> offered = entries(target(source), depth + 1);
      for (const Entry& entry : offered) {
        if (!own.contains(entry.key) && !earlier.contains(entry.key)) {
          found.push_back(entry);
        }
      }
      for (const Entry& entry : offered) {
        earlier.insert(entry.key);
      }
    }
  }

  // An application's own tag, such as `!Ref`, leaves a scalar as text.
  void add_scalar(const YamlNode& node, Position position) {
    const std::string_view tag = node.tag;
    const std::string_view type = tag.starts_with(kCoreTags) ? tag.substr(kCoreTags.size()) : "";
    const bool untagged = tag.empty() && node.plain;
    const std::string& text = node.text;
    if ((untagged || type == "null") && is_one_of(text, {"", "~", "null", "Null", "NULL"})) {
      builder_.null(position);
    } else if ((untagged || type == "bool") &&
               is_one_of(text, {"true", "True", "TRUE", "false", "False", "FALSE"})) {
      builder_.boolean(text[0] == 't' || text[0] == 'T', position);
    } else if (const std::optional<std::string> number =
                   untagged || type == "int" || type == "float" ? read_number(node)
                                                                : std::nullopt) {
      builder_.text(Kind::kNumber, *number, position);
    } else if (is_one_of(type, {"null", "bool", "int", "float"})) {
      throw InputError(
          in_file(name_, position),
          fmt::format("{} is not a valid !!{}", abbreviate(Value::string(text)), type));
    } else {
      builder_.text(Kind::kString, text, position);
    }
  }

  [[nodiscard]] std::optional<std::string> read_number(const YamlNode& node) const {
    if (is_non_finite(node.text)) {
      refuse_non_finite(name_, node.position, node.text);
    }
    if (const std::string_view digits = radix_digits(node.text); !digits.empty()) {
      return decimal_of(digits, node.text[1] == 'x' ? 16 : 8, in_file(name_, node.position));
    }
    std::optional<std::string> decimal = read_decimal(node.text);
    if (decimal && !exponent_in_range(*decimal)) {
      refuse_exponent(name_, node.position);
    }
    return decimal;
  }

  const YamlTree* tree_;
  std::string_view name_;
  ValueBuilder builder_;
};

}  // namespace

Document compose_yaml(const YamlTree& tree, const ParseRequest& request) {
  return Composer(tree, request).compose();
}

}  // namespace semproof
