#include "validator/invariant/expression.h"

#include <fmt/core.h>

#include <deque>
#include <optional>
#include <stdexcept>

#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/number.h"
#include "validator/document/writer.h"
#include "validator/invariant/syntax.h"
#include "validator/regex/pattern.h"

namespace semproof::invariant {
namespace {

using Form = Syntax::Form;

/// Making a value costs this many steps, which bounds memory as well as time.
constexpr std::uint64_t kStepsPerValue = 4;

/// The expression has no value for this input: a missing field, or a wrong type.
struct NoValue : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::uint64_t weight_of(const Value& value) {
  std::uint64_t weight = kStepsPerValue + (value.as_string().size() / 8);
  for (const Value& item : value.items()) {
    weight += weight_of(item);
  }
  for (const Member& member : value.members()) {
    weight += weight_of(member.value);
  }
  return weight;
}

/// As in CEL, `3` is an integer and `3.0` is not.
bool is_written_whole(const Value& value) {
  return value.number_text().find_first_of(".eE") == std::string_view::npos;
}

Number divide(const Number& left, const Number& right, bool remainder, bool whole) {
  if (right.is_zero()) {
    throw NoValue("it divides by zero");
  }
  if (!remainder && !whole && !left.is_multiple_of(right)) {
    return Number::from_double(left.to_double() / right.to_double()).value_or(0);
  }
  const Number quotient = left.abs().floor_divide(right.abs()) * (left.sign() * right.sign());
  return remainder ? left - (quotient * right) : quotient;
}

class Evaluation {
 public:
  Evaluation(std::string_view source, const Bindings& bindings)
      : source_(source),
        scope_{
            {"self", bindings.self}, {"request", bindings.request}, {"status", bindings.status}} {}

  bool truth(const Syntax& node) { return typed(node, Kind::kBoolean).as_boolean(); }

  /// The values behind a condition that is false.
  std::string why_false(const Syntax& node) {
    const std::vector<Syntax>& operands = node.operands;
    if (node.form == Form::kMacro && node.name == "all") {
      return why_not_all(node);
    }
    if (node.form == Form::kOperator && node.name == "&&") {
      return why_false(operands[attempt(operands[0]) == false ? 0 : 1]);
    }
    if (node.form == Form::kOperator && node.name == "?") {
      return why_false(operands[truth(operands[0]) ? 1 : 2]);
    }
    if (node.form == Form::kOperator && node.name == "||") {
      return why_false(operands[0]) + ", " + why_false(operands[1]);
    }
    if (node.form == Form::kHas) {
      return fmt::format("{} has no {}", text_of(operands[0]), node.name);
    }
    std::vector<std::string> parts;
    for (const Syntax& part : node.form == Form::kOperator || node.form == Form::kCall
                                  ? std::span(operands)
                                  : std::span(&node, 1)) {
      if (part.form != Form::kLiteral && part.form != Form::kList) {
        parts.push_back(fmt::format("{} is {}", text_of(part), abbreviate(value(part), 60)));
      }
    }
    return join(parts, ", ");
  }

 private:
  [[nodiscard]] std::string text_of(const Syntax& node) const {
    return replace_all(source_.substr(node.begin, node.end - node.begin), "self.", "");
  }

  void spend(std::uint64_t steps) {
    steps_ += steps;
    if (steps_ > kMaxExpressionSteps) {
      throw NotMeasured({}, fmt::format("it takes more than {} steps", kMaxExpressionSteps));
    }
  }

  const Value& keep(Value made) {
    spend(weight_of(made) + (made.number_text().size() / 2));
    return made_.emplace_back(std::move(made));
  }

  static const Value& boolean(bool truth) {
    static const Value kTrue = Value::boolean(true);
    static const Value kFalse = Value::boolean(false);
    return truth ? kTrue : kFalse;
  }

  [[noreturn]] void wrong_type(const Syntax& node, const Value& found, std::string_view wanted) {
    throw NoValue(fmt::format("{} is {}, not {}", text_of(node), abbreviate(found, 40), wanted));
  }

  const Value& typed(const Syntax& node, Kind kind) {
    const Value& found = value(node);
    if (found.kind() != kind) {
      wrong_type(node, found, "of type " + std::string(to_string(kind)));
    }
    return found;
  }

  std::optional<bool> attempt(const Syntax& node) {
    const std::size_t depth = scope_.size();
    try {
      return truth(node);
    } catch (const NoValue& error) {
      spend(100);
      scope_.resize(depth);
      last_fault_ = error.what();
      return std::nullopt;
    }
  }

  const Value& value(const Syntax& node) {
    spend(1);
    switch (node.form) {
      case Form::kLiteral:
        return node.value;
      case Form::kVariable:
        return variable(node.name);
      case Form::kList:
        return list(mapped(node.operands, [this](const Syntax& item) { return &value(item); }));
      case Form::kField:
        return field(node.operands[0], node.name);
      case Form::kHas:
        return boolean(value(node.operands[0]).find(node.name) != nullptr);
      case Form::kOperator:
        return operate(node);
      case Form::kCall:
        return call(node);
      default:
        return macro(node);
    }
  }

  const Value& list(const std::vector<const Value*>& items) {
    for (const Value* item : items) {
      spend(weight_of(*item));
    }
    return made_.emplace_back(Value::array(mapped(items, [](const Value* item) { return *item; })));
  }

  const Value& variable(std::string_view name) {
    const auto bound = std::find_if(scope_.rbegin(), scope_.rend(),
                                    [name](const auto& entry) { return entry.first == name; });
    if (bound->second == nullptr) {
      throw NotMeasured({}, fmt::format("there is no `{}` here", name));
    }
    return *bound->second;
  }

  const Value& field(const Syntax& holder, std::string_view name) {
    const Value& object = typed(holder, Kind::kObject);
    spend(object.members().size() / 8);
    if (const Value* found = object.find(name)) {
      return *found;
    }
    throw NoValue(fmt::format("{} has no {}", text_of(holder), name));
  }

  /// As in CEL, one side that settles the result makes up for a fault in the other.
  const Value& connect(const Syntax& node, bool settling) {
    const std::optional<bool> left = attempt(node.operands[0]);
    const std::string fault = left ? "" : last_fault_;
    if (left == settling || truth(node.operands[1]) == settling) {
      return boolean(settling);
    }
    return left ? boolean(!settling) : throw NoValue(fault);
  }

  const Value& index(const Syntax& node) {
    const Value& key = value(node.operands[1]);
    if (key.is_string()) {
      return field(node.operands[0], key.as_string());
    }
    const std::span<const Value> items = typed(node.operands[0], Kind::kArray).items();
    const std::int64_t at = key.is_number() ? key.as_number().to_int64().value_or(-1) : -1;
    if (at < 0 || static_cast<std::size_t>(at) >= items.size()) {
      throw NoValue(fmt::format("{} has no item {}", text_of(node.operands[0]), abbreviate(key)));
    }
    return items[at];
  }

  const Value& operate(const Syntax& node) {
    const std::string& name = node.name;
    if (name == "&&" || name == "||") {
      return connect(node, name == "||");
    }
    if (name == "?") {
      return value(node.operands[truth(node.operands[0]) ? 1 : 2]);
    }
    if (name == "[]") {
      return index(node);
    }
    if (node.operands.size() == 1) {
      return name == "!" ? boolean(!truth(node.operands[0]))
                         : keep(Value::number(-typed(node.operands[0], Kind::kNumber).as_number()));
    }
    const Value& left = value(node.operands[0]);
    const Value& right = value(node.operands[1]);
    spend(weight_of(right) / kStepsPerValue);
    if (name == "==" || name == "!=") {
      return boolean((left == right) == (name == "=="));
    }
    if (name == "in" && (right.is_array() || right.is_object())) {
      return boolean(holds(right.items(), left) ||
                     (left.is_string() && right.find(left.as_string()) != nullptr));
    }
    if (name == "in") {
      wrong_type(node.operands[1], right, "an array or an object");
    }
    if (left.kind() != right.kind()) {
      wrong_type(node.operands[1], right, "of type " + std::string(to_string(left.kind())));
    }
    return combine(node, left, right);
  }

  const Value& combine(const Syntax& node, const Value& left, const Value& right) {
    const char sign = node.name.front();
    if ((sign == '<' || sign == '>') && (left.is_number() || left.is_string())) {
      const int order = left.is_number() ? Number::compare(left.as_number(), right.as_number())
                                         : left.as_string().compare(right.as_string());
      return boolean(order == 0 ? node.name.size() == 2 : (order < 0) == (sign == '<'));
    }
    if (sign == '+' && left.is_string()) {
      return keep(Value::string(std::string(left.as_string()).append(right.as_string())));
    }
    if (sign == '+' && left.is_array()) {
      const auto address = [](const Value& item) { return &item; };
      std::vector<const Value*> items = mapped(left.items(), address);
      append(items, mapped(right.items(), address));
      return list(items);
    }
    if (!left.is_number()) {
      wrong_type(node.operands[0], left, "a number");
    }
    const Number a = left.as_number();
    const Number b = right.as_number();
    const bool whole = is_written_whole(left) && is_written_whole(right);
    const bool adds = sign == '+' || sign == '-';
    const Value result =
        Value::number(adds ? a + (sign == '+' ? b : b * -1)
                           : (sign == '*' ? a * b : divide(a, b, sign == '%', whole)));
    return keep(whole || !is_written_whole(result)
                    ? result
                    : Value::number_from_text(std::string(result.number_text()) + ".0"));
  }

  const Value& call(const Syntax& node) {
    const Value& first = value(node.operands[0]);
    if (node.name == "type") {
      return keep(Value::string(std::string(to_string(first.kind()))));
    }
    if (!first.is_string() && (node.name != "size" || (!first.is_array() && !first.is_object()))) {
      wrong_type(node.operands[0], first,
                 node.name == "size" ? "something with a size" : "a string");
    }
    const std::string_view text = first.as_string();
    spend(text.size() / 8);
    if (node.name == "size") {
      return keep(Value::integer(static_cast<std::int64_t>(
          count_code_points(text) + first.items().size() + first.members().size())));
    }
    const std::string_view part = typed(node.operands[1], Kind::kString).as_string();
    if (node.name != "matches") {
      const bool at_edge =
          node.name == "startsWith" ? text.starts_with(part) : text.ends_with(part);
      return boolean(node.name == "contains" ? contains(text, part) : at_edge);
    }
    if (!pattern_ || pattern_->source() != part) {
      spend(1000);
      pattern_.emplace(std::string(part));
    }
    const regex::Match match = pattern_->matches(text);
    if (match == regex::Match::kExhausted) {
      throw NotMeasured({}, "the pattern " + quote(part) + " cannot be matched");
    }
    return boolean(match == regex::Match::kYes);
  }

  /// An array's items, or an object's keys.
  std::span<const Value> range_of(const Syntax& node) {
    const Value& range = value(node);
    if (!range.is_array() && !range.is_object()) {
      wrong_type(node, range, "an array");
    }
    const auto key = [](const Member& member) { return Value::string(member.key); };
    return (range.is_array() ? range : keep(Value::array(mapped(range.members(), key)))).items();
  }

  const Value& macro(const Syntax& node) {
    const bool settling = node.name == "exists";
    const bool stops_early = settling || node.name == "all";
    std::vector<const Value*> results;
    std::optional<std::string> fault;
    for (const Value& item : range_of(node.operands[0])) {
      scope_.emplace_back(node.variable, &item);
      std::optional<bool> holds_here;
      if (node.name == "map") {
        results.push_back(&value(node.operands[1]));
      } else if (stops_early) {
        holds_here = attempt(node.operands[1]);
        fault = holds_here || fault ? fault : last_fault_;
      } else if (truth(node.operands[1])) {
        results.push_back(&item);
      }
      scope_.pop_back();
      if (holds_here == settling) {
        return boolean(settling);
      }
    }
    if (stops_early) {
      return fault ? throw NoValue(*fault) : boolean(!settling);
    }
    return node.name == "exists_one" ? boolean(results.size() == 1) : list(results);
  }

  std::string why_not_all(const Syntax& node) {
    const std::span<const Value> items = range_of(node.operands[0]);
    std::string why;
    for (std::size_t at = 0; at < items.size() && why.empty(); ++at) {
      scope_.emplace_back(node.variable, &items[at]);
      if (attempt(node.operands[1]) == false) {
        why = fmt::format("for item {} of {}, {}", at, text_of(node.operands[0]),
                          why_false(node.operands[1]));
      }
      scope_.pop_back();
    }
    return why;
  }

  std::string_view source_;
  std::vector<std::pair<std::string_view, const Value*>> scope_;
  std::deque<Value> made_;
  std::optional<regex::Pattern> pattern_;
  std::string last_fault_;
  std::uint64_t steps_ = 0;
};

std::string spell(const Syntax& node) {
  return fmt::format("{}{}:{}{}({})", static_cast<int>(node.form), node.name, node.variable,
                     to_json(node.value), join(mapped(node.operands, spell), ","));
}

}  // namespace

Expression::Expression(std::string source)
    : source_(std::move(source)), syntax_(std::make_shared<Syntax>(parse_expression(source_))) {}

std::string Expression::canonical() const { return spell(*syntax_); }

Result Expression::evaluate(const Bindings& bindings) const {
  Result result;
  try {
    if (!Evaluation(source_, bindings).truth(*syntax_)) {
      result.outcome = Result::Outcome::kFails;
      result.detail = Evaluation(source_, bindings).why_false(*syntax_);
    }
  } catch (const NoValue& fault) {
    result = {Result::Outcome::kFails, fault.what()};
  } catch (const NotMeasured& error) {
    // A rule that is false stays so, even if the steps run out while that is being explained.
    if (result.outcome == Result::Outcome::kHolds) {
      result = {Result::Outcome::kNotMeasured, error.cause()};
    }
  }
  return result;
}

}  // namespace semproof::invariant
