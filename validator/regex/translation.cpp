#include "validator/regex/translation.h"

#include <array>
#include <charconv>

#include "validator/unicode/ascii.h"

namespace semproof::regex {
namespace {

class Translator {
 public:
  explicit Translator(const Tree& tree)
      : tree_(tree), keeps_captures_(tree.has(NodeKind::kBackReference)) {
    write(tree.root);
  }

  std::string take() { return std::move(text_); }

 private:
  void write(NodeId id) {
    const Node& node = tree_[id];
    switch (node.kind) {
      case NodeKind::kSet:
        write_set(node.set);
        break;
      case NodeKind::kSequence:
        write_children(node, "");
        break;
      case NodeKind::kAlternation:
        write_group("(?:", node);
        break;
      case NodeKind::kRepeat:
        write_repeat(node);
        break;
      case NodeKind::kCapture:
        write_group(keeps_captures_ ? "(" : "(?:", node);
        break;
      case NodeKind::kBackReference:
        text_ += "\\g{" + std::to_string(node.group) + "}";
        break;
      case NodeKind::kStart:
        text_ += "\\A";
        break;
      case NodeKind::kEnd:
        text_ += "\\z";
        break;
      case NodeKind::kWordBoundary:
        text_ += node.negated ? "\\B" : "\\b";
        break;
      case NodeKind::kLookAhead:
        write_group(node.negated ? "(?!" : "(?=", node);
        break;
      case NodeKind::kLookBehind:
        write_group(node.negated ? "(?<!" : "(?<=", node);
        break;
    }
  }

  void write_children(const Node& node, std::string_view separator) {
    for (std::size_t index = 0; index < node.children.size(); ++index) {
      text_ += index > 0 ? separator : "";
      write(node.children[index]);
    }
  }

  void write_group(std::string_view opening, const Node& node) {
    text_ += opening;
    write_children(node, "|");
    text_ += ')';
  }

  void write_repeat(const Node& node) {
    if (tree_[node.children[0]].kind == NodeKind::kSet) {
      write(node.children[0]);
    } else {
      write_group("(?:", node);
    }
    text_ += '{' + std::to_string(node.min) + ',';
    text_ += node.max == kUnlimited ? "" : std::to_string(node.max);
    text_ += node.lazy ? "}?" : "}";
  }

  void write_set(const CharSet& set) {
    if (set.size() == 1) {
      write_character(set.ranges()[0].first);
      return;
    }
    // Neither engine has an empty class.
    text_ += set.empty() ? "[^\\x00-\\x{10ffff}" : "[";
    for (const CharRange range : set.ranges()) {
      write_character(range.first);
      if (range.last != range.first) {
        text_ += '-';
        write_character(range.last);
      }
    }
    text_ += ']';
  }

  void write_character(char32_t c) {
    if (unicode::is_alphanumeric(c)) {
      text_ += static_cast<char>(c);
      return;
    }
    std::array<char, 8> digits{};
    char* end = std::to_chars(digits.begin(), digits.end(), std::uint32_t{c}, 16).ptr;
    text_.append("\\x{").append(digits.data(), end).append("}");
  }

  const Tree& tree_;
  bool keeps_captures_;
  std::string text_;
};

}  // namespace

std::string translate(const Tree& tree) { return Translator(tree).take(); }

}  // namespace semproof::regex
