#include <fmt/core.h>

#include <array>
#include <utility>

#include "validator/base/sequence.h"
#include "validator/base/spelling.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/number.h"
#include "validator/document/reader.h"
#include "validator/invariant/datum.h"
#include "validator/invariant/expression.h"
#include "validator/invariant/syntax.h"
#include "validator/unicode/ascii.h"

namespace semproof::invariant {
namespace {

using Form = Syntax::Form;
using Words = std::vector<std::string_view>;

/// Binary operators from the loosest to the tightest; within a row, longer ones first.
const std::array<Words, 5> kLevels{
    {{"||"}, {"&&"}, {"<=", ">=", "==", "!=", "<", ">", "in"}, {"+", "-"}, {"*", "/", "%"}}};
const Words kMacros{"all", "exists", "exists_one", "filter", "map"};
const Words kOfOneValue{"size", "type", "int", "double"};
const Words kOfTwoStrings{"contains", "endsWith", "matches", "startsWith"};

class Parser {
 public:
  explicit Parser(std::string_view source) : source_(source) {}

  Syntax whole() {
    Syntax result = conditional();
    skip_blanks();
    if (at_ < source_.size()) {
      fail("expected an operator");
    }
    return result;
  }

 private:
  [[noreturn]] void fail(const std::string& cause, std::string remedy = {}) const {
    throw InputError({},
                     fmt::format("{} at character {} of the rule", cause,
                                 count_code_points(source_.substr(0, at_)) + 1),
                     std::move(remedy));
  }

  [[noreturn]] void unknown(std::string_view what, std::string_view name, const Words& known) {
    const std::optional<std::string> near = nearest_name(name, known);
    at_ -= name.size();
    fail(fmt::format("unknown {} `{}`", what, name),
         near ? "did you mean `" + *near + "`?" : "use one of " + join(known, ", "));
  }

  void skip_blanks() { at_ = source_.size() - trim_start(source_.substr(at_)).size(); }
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
  }

  bool take(std::string_view token) {
    skip_blanks();
    if (!source_.substr(at_).starts_with(token) ||
        (is_word_character(token.back()) && is_word_character(peek(token.size())))) {
      return false;
    }
    end_ = at_ += token.size();
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) {
      fail(fmt::format("expected `{}`", token));
    }
  }

  std::string identifier() {
    skip_blanks();
    const std::size_t begin = at_;
    while (is_word_character(peek()) && (at_ > begin || !unicode::is_digit(peek()))) {
      end_ = ++at_;
    }
    if (at_ == begin) {
      fail("expected a name or a value");
    }
    return std::string(source_.substr(begin, at_ - begin));
  }

  /// Chains count too, since they nest as deeply as brackets do.
  void deepen() {
    if (++depth_ > kMaxExpressionDepth) {
      fail(fmt::format("the nesting passes {} levels", kMaxExpressionDepth));
    }
  }

  template <typename... Operands>
  Syntax make(Form form, std::string name, std::size_t begin, Operands&&... operands) {
    Syntax node{.form = form, .name = std::move(name), .begin = begin, .end = end_};
    (node.operands.push_back(std::forward<Operands>(operands)), ...);
    return node;
  }

  Syntax conditional() {
    const std::size_t outer = depth_;
    deepen();
    Syntax result = binary(0);
    if (take("?")) {
      Syntax then = conditional();
      expect(":");
      Syntax otherwise = conditional();
      const std::size_t begin = result.begin;
      result = make(Form::kOperator, "?", begin, std::move(result), std::move(then),
                    std::move(otherwise));
    }
    depth_ = outer;
    return result;
  }

  Syntax binary(std::size_t level) {
    if (level == kLevels.size()) {
      return unary();
    }
    const std::size_t outer = depth_;
    Syntax left = binary(level + 1);
    while (const auto* token = first_of(kLevels.at(level), [this](auto t) { return take(t); })) {
      deepen();
      Syntax right = binary(level + 1);
      const std::size_t begin = left.begin;
      left = make(Form::kOperator, std::string(*token), begin, std::move(left), std::move(right));
    }
    depth_ = outer;
    return left;
  }

  Syntax unary() {
    skip_blanks();
    const std::size_t begin = at_;
    const std::size_t outer = depth_;
    Syntax result;
    if (take("!") || take("-")) {
      deepen();
      Syntax operand = unary();
      result = make(Form::kOperator, {source_[begin]}, begin, std::move(operand));
    } else {
      result = selections(primary(), begin);
    }
    depth_ = outer;
    return result;
  }

  Syntax selections(Syntax result, std::size_t begin) {
    while (true) {
      if (take("[")) {
        Syntax index = conditional();
        expect("]");
        result = make(Form::kOperator, "[]", begin, std::move(result), std::move(index));
      } else if (take(".")) {
        std::string name = identifier();
        result = peek() == '(' ? call(std::move(name), begin, std::move(result))
                               : make(Form::kField, std::move(name), begin, std::move(result));
      } else {
        return result;
      }
      deepen();
    }
  }

  void arguments(Syntax& node, std::string_view close) {
    while (!take(close)) {
      node.operands.push_back(conditional());
      if (!take(",")) {
        expect(close);
        break;
      }
    }
    node.end = end_;
  }

  Syntax call(std::string name, std::size_t begin, std::optional<Syntax> receiver) {
    const bool is_macro = receiver && holds(kMacros, name);
    const bool is_has = !receiver && name == "has";
    if (!is_macro && !is_has && !holds(kOfOneValue, name) && !holds(kOfTwoStrings, name)) {
      Words known = receiver ? kMacros : Words{"has"};
      append(known, kOfOneValue);
      append(known, kOfTwoStrings);
      unknown("function", name, known);
    }
    expect("(");
    Syntax node = make(is_macro ? Form::kMacro : Form::kCall, std::move(name), begin);
    if (receiver) {
      node.operands.push_back(*std::move(receiver));
    }
    if (is_macro) {
      node.variable = identifier();
      expect(",");
    }
    scope_.push_back(node.variable);
    arguments(node, ")");
    scope_.pop_back();
    if (node.operands.size() != (is_has || holds(kOfOneValue, node.name) ? 1 : 2)) {
      fail(fmt::format("`{}` has the wrong number of arguments", node.name));
    }
    if (!is_has) {
      return node;
    }
    Syntax field = std::move(node.operands.front());
    if (field.form != Form::kField) {
      fail("`has` needs a field, as in has(self.id),");
    }
    return make(Form::kHas, field.name, begin, std::move(field.operands.front()));
  }

  Value string_literal() {
    const char mark = source_[at_++];
    std::string json = "\"";
    for (; peek() != mark; ++at_) {
      if (at_ >= source_.size()) {
        fail("a string is not closed");
      }
      if (peek() == '\\' && peek(1) != '\'') {
        json += source_[at_++];
      } else if (peek() == '\\') {
        ++at_;
      } else if (peek() == '"') {
        json += '\\';
      }
      json += peek();
    }
    end_ = ++at_;
    try {
      return parse_json(json + '"');
    } catch (const InputError& error) {
      fail(error.cause());
    }
  }

  Value number_literal() {
    const std::size_t begin = at_;
    while (is_word_character(peek()) || (peek() == '.' && unicode::is_digit(peek(1))) ||
           ((peek() == '-' || peek() == '+') && (source_[at_ - 1] | 0x20) == 'e')) {
      end_ = ++at_;
    }
    std::string text(source_.substr(begin, at_ - begin));
    if (!Number::parse(text)) {
      at_ = begin;
      fail("a number is malformed");
    }
    return Value::number_from_text(std::move(text));
  }

  Syntax primary() {
    const std::size_t begin = at_;
    Syntax node;
    if (take("(")) {
      node = conditional();
      expect(")");
    } else if (take("[")) {
      node.form = Form::kList;
      arguments(node, "]");
    } else if (peek() == '"' || peek() == '\'') {
      node.value = string_literal();
    } else if (unicode::is_digit(peek())) {
      node.value = number_literal();
    } else if (std::string name = identifier(); name == "true" || name == "false") {
      node.value = Value::boolean(name == "true");
    } else if (peek() == '(') {
      node = call(std::move(name), begin, std::nullopt);
    } else if (holds(scope_, name)) {
      node = make(Form::kVariable, std::move(name), begin);
    } else if (type_named(name)) {
      node = make(Form::kType, std::move(name), begin);
    } else if (name != "null") {
      unknown("variable", name, {"self", "request", "status"});
    }
    node.begin = begin;
    node.end = end_;
    return node;
  }

  std::string_view source_;
  std::vector<std::string> scope_{"self", "request", "status"};
  std::size_t at_ = 0;
  std::size_t end_ = 0;  ///< Of the last token.
  std::size_t depth_ = 0;
};

}  // namespace

Syntax parse_expression(std::string_view source) {
  if (source.size() > kMaxExpressionBytes) {
    throw InputError({}, fmt::format("the rule is longer than {} bytes", kMaxExpressionBytes));
  }
  return Parser(source).whole();
}

}  // namespace semproof::invariant
