#include "ledgers/script/tokens.h"

#include <array>
#include <charconv>
#include <utility>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/text_position.h"
#include "validator/base/utf8.h"
#include "validator/unicode/ascii.h"

namespace semproof::script {
namespace {

using Type = Token::Type;

constexpr std::array<std::string_view, 11> kLongMarks{"===", "!==", "...", "==", "!=", "=>",
                                                      "?.",  "??",  "&&",  "||", "+="};

bool is_name_character(char c) { return is_word_character(c) || c == '$' || (c & 0x80) != 0; }

std::string prose_of(std::string_view comment) {
  std::vector<std::string_view> found;
  for (const std::string_view line : split_lines(comment)) {
    append(found, words(trim_start(line, " \t*/")));
  }
  return join(found, " ");
}

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source), positions_(source) {}

  std::vector<Token> run() {
    while (at_ < source_.size()) {
      const char c = source_[at_];
      if (holds(kWhitespace, c)) {
        // A blank line parts a comment from what follows.
        if (c == '\n') {
          ++newlines_;
        }
        if (newlines_ > 1) {
          above_.clear();
        }
        ++at_;
      } else if (rest().starts_with("//") || rest().starts_with("/*")) {
        comment();
      } else {
        token(c);
      }
    }
    tokens_.push_back({.position = positions_.at(at_)});
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] std::string_view rest() const { return source_.substr(at_); }

  void comment() {
    const bool is_block = source_[at_ + 1] == '*';
    const std::size_t end =
        std::min(is_block ? source_.find("*/", at_ + 2) : source_.find_first_of("\r\n", at_ + 2),
                 source_.size());
    const std::string prose = prose_of(source_.substr(at_ + 2, end - at_ - 2));
    if (!tokens_.empty() && tokens_.back().position.line == positions_.at(at_).line &&
        !tokens_.back().is("[")) {
      tokens_[tokens_.size() - (tokens_.back().is(",") && tokens_.size() > 1 ? 2 : 1)].comment =
          prose;
    } else {
      above_ += (above_.empty() ? "" : " ") + prose;
    }
    at_ = std::min(end + (is_block ? 2 : 0), source_.size());
    newlines_ = 0;
  }

  void token(char c) {
    Token next{.position = positions_.at(at_), .comment = std::exchange(above_, "")};
    const std::size_t begin = at_++;
    if (c == '\'' || c == '"' || c == '`' ||
        (c == '}' && !braces_.empty() && braces_.back() == '`')) {
      if (c == '}') {
        braces_.pop_back();
      }
      next.type =
          quoted(c == '}' ? '`' : c, next.text) && c != '}' ? Type::kString : Type::kTemplate;
    } else if (is_name_character(c)) {
      const bool is_number = unicode::is_digit(c);
      while (at_ < source_.size() &&
             (is_name_character(source_[at_]) || (is_number && source_[at_] == '.'))) {
        ++at_;
      }
      next.type = is_number ? Type::kNumber : Type::kName;
    } else if (c == '/' && expects_value() && regex()) {
      next.type = Type::kRegex;
    } else {
      const auto* mark =
          first_of(kLongMarks, [&](auto m) { return source_.substr(begin).starts_with(m); });
      at_ = begin + (mark == nullptr ? 1 : mark->size());
      next.type = Type::kMark;
      if (c == '{') {
        braces_.push_back('{');
      } else if (c == '}' && !braces_.empty()) {
        braces_.pop_back();
      }
    }
    if (next.type != Type::kString && next.type != Type::kTemplate) {
      next.text = source_.substr(begin, at_ - begin);
    }
    tokens_.push_back(std::move(next));
    newlines_ = 0;
  }

  /// False if a substitution interrupts it.
  bool quoted(char mark, std::string& text) {
    while (at_ < source_.size() && source_[at_] != mark && (mark == '`' || source_[at_] != '\n')) {
      if (mark == '`' && rest().starts_with("${")) {
        at_ += 2;
        braces_ += '`';
        return false;
      }
      const char c = source_[at_++];
      c == '\\' && at_ < source_.size() ? escape(text) : text.push_back(c);
    }
    if (at_ < source_.size() && source_[at_] == mark) {
      ++at_;
    }
    return true;
  }

  void escape(std::string& text) {
    const char c = source_[at_++];
    const std::string_view digits = rest().substr(0, c == 'u' ? 4 : 2);
    if ((c == 'u' || c == 'x') && all_of(digits, unicode::is_hex_digit<char>)) {
      char32_t code = 0;
      for (const char digit : digits) {
        code = (code * 16) + unicode::digit_value(digit);
      }
      append_utf8(text, code);
      at_ += digits.size();
    } else if (c != '\n') {
      const std::size_t control = std::string_view("nrt").find(c);
      text += control == std::string_view::npos ? c : std::string_view("\n\r\t")[control];
    }
  }

  [[nodiscard]] bool expects_value() const {
    if (tokens_.empty()) {
      return true;
    }
    const Token& last = tokens_.back();
    return last.is("return") || last.is("case") ||
           (last.type == Type::kMark && !last.is(")") && !last.is("]") && !last.is("}") &&
            !last.is("<"));
  }

  bool regex() {
    bool in_class = false;
    for (; at_ > no_regex_before_ && at_ < source_.size() && source_[at_] != '\n'; ++at_) {
      const char c = source_[at_];
      if (c == '/' && !in_class) {
        ++at_;
        return true;
      }
      in_class = c == '[' || (in_class && c != ']');
      if (c == '\\' && at_ + 1 < source_.size()) {
        ++at_;
      }
    }
    no_regex_before_ = std::max(no_regex_before_, at_);
    return false;
  }

  std::string_view source_;
  PositionCounter positions_;
  std::vector<Token> tokens_;
  std::string braces_;  ///< What each open brace closes: a block, or a template's substitution.
  std::string above_;
  std::size_t at_ = 0;
  std::size_t no_regex_before_ = 0;  ///< The end of a line that has been searched in vain.
  int newlines_ = 0;
};

}  // namespace

std::vector<Token> tokenise(std::string_view source) { return Lexer(source).run(); }

std::optional<Number> number_of(const Token& token) {
  const std::string text = replace_all(token.text, "_", "");
  const std::size_t prefix = text.size() > 2 && text[0] == '0'
                                 ? std::string_view("xob").find(static_cast<char>(text[1] | 0x20))
                                 : std::string_view::npos;
  if (prefix == std::string_view::npos) {
    return Number::parse(text);
  }
  std::int64_t whole = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] =
      std::from_chars(text.data() + 2, end, whole, std::array{16, 8, 2}.at(prefix));
  return error == std::errc() && stop == end ? std::optional<Number>(whole) : std::nullopt;
}

bool is_script_name(std::string_view path) {
  constexpr std::array<std::string_view, 8> kEndings{".ts", ".tsx", ".mts", ".cts",
                                                     ".js", ".jsx", ".mjs", ".cjs"};
  const std::string lower = to_lower_ascii(path);
  return any_of(kEndings, [&](std::string_view ending) { return lower.ends_with(ending); });
}

}  // namespace semproof::script
