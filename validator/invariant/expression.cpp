#include "validator/invariant/expression.h"

#include <fmt/core.h>

#include <cmath>
#include <deque>
#include <optional>

#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/number.h"
#include "validator/document/writer.h"
#include "validator/invariant/arithmetic.h"
#include "validator/invariant/datum.h"
#include "validator/invariant/syntax.h"
#include "validator/regex/pattern.h"

namespace semproof::invariant {
namespace {

using Form = Syntax::Form;

/// Making a value costs this many steps, which bounds memory as well as time.
constexpr std::uint64_t kStepsPerValue = 4;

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

std::uint64_t weight_of(const Datum& datum) {
  std::uint64_t weight = weight_of(datum.json());
  for (std::size_t index = 0; datum.json().is_null() && index < datum.size(); ++index) {
    weight += weight_of(datum.item(index));
  }
  return weight;
}

/// In a rule, as in CEL, `3` is an int and `3.0` is a double.
Datum literal(const Value& value) {
  const bool is_int =
      value.is_number() && value.number_text().find_first_of(".eE") == std::string_view::npos;
  return is_int ? Datum::integer(value) : Datum(value);
}

class Evaluation {
 public:
  Evaluation(std::string_view source, const Bindings& bindings) : source_(source) {
    if (bindings.self != nullptr) {
      scope_.emplace_back("self", Datum(*bindings.self));
    }
    if (bindings.request != nullptr) {
      scope_.emplace_back("request", Datum(*bindings.request));
    }
    // The status is no part of a document but an int, so `status / 100 == 2` holds for 201.
    if (bindings.status != nullptr) {
      scope_.emplace_back("status", literal(*bindings.status));
    }
  }

  bool truth(const Syntax& node) { return typed(node, Kind::kBoolean).json().as_boolean(); }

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
      if (part.form != Form::kLiteral && part.form != Form::kList && part.form != Form::kType) {
        parts.push_back(fmt::format("{} is {}", text_of(part), value(part).describe(60)));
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

  Datum number(const Computed& computed, bool is_int) {
    if (const double* rounded = std::get_if<double>(&computed)) {
      return Datum::rounded(*rounded);
    }
    const Value& exact = keep(Value::number(std::get<Number>(computed)));
    return is_int ? Datum::integer(exact) : Datum(exact);
  }

  [[noreturn]] void wrong_type(const Syntax& node, const Datum& found, std::string_view wanted) {
    throw NoValue(fmt::format("{} is {}, not {}", text_of(node), found.describe(40), wanted));
  }

  Datum typed(const Syntax& node, Kind kind) {
    const Datum found = value(node);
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
      scope_.erase(scope_.begin() + static_cast<std::ptrdiff_t>(depth), scope_.end());
      last_fault_ = error.what();
      return std::nullopt;
    }
  }

  Datum value(const Syntax& node) {
    spend(1);
    switch (node.form) {
      case Form::kLiteral:
        return literal(node.value);
      case Form::kType:
        return Datum::type_value(*type_named(node.name));
      case Form::kVariable:
        return variable(node.name);
      case Form::kList:
        return list(mapped(node.operands, [this](const Syntax& item) { return value(item); }));
      case Form::kField:
        return field(node.operands[0], node.name);
      case Form::kHas:
        return Datum::boolean(member(node.operands[0], node.name) != nullptr);
      case Form::kOperator:
        return operate(node);
      case Form::kCall:
        return call(node);
      default:
        return macro(node);
    }
  }

  Datum list(std::vector<Datum> items) {
    for (const Datum& item : items) {
      spend(weight_of(item));
    }
    return Datum::list(lists_.emplace_back(std::move(items)));
  }

  Datum variable(std::string_view name) {
    const auto bound = std::find_if(scope_.rbegin(), scope_.rend(),
                                    [name](const auto& entry) { return entry.first == name; });
    if (bound == scope_.rend()) {
      throw NotMeasured({}, fmt::format("there is no `{}` here", name));
    }
    return bound->second;
  }

  const Value* member(const Syntax& holder, std::string_view name) {
    const Value& object = typed(holder, Kind::kObject).json();
    spend(object.members().size() / 8);
    return object.find(name);
  }

  Datum field(const Syntax& holder, std::string_view name) {
    if (const Value* found = member(holder, name)) {
      return Datum(*found);
    }
    throw NoValue(fmt::format("{} has no {}", text_of(holder), name));
  }

  /// As in CEL, one side that settles the result makes up for a fault in the other.
  bool connect(const Syntax& node, bool settling) {
    const std::optional<bool> left = attempt(node.operands[0]);
    const std::string fault = left ? "" : last_fault_;
    if (left == settling || truth(node.operands[1]) == settling) {
      return settling;
    }
    return left ? !settling : throw NoValue(fault);
  }

  Datum index(const Syntax& node) {
    const Datum key = value(node.operands[1]);
    if (key.kind() == Kind::kString) {
      return field(node.operands[0], key.json().as_string());
    }
    const Datum items = typed(node.operands[0], Kind::kArray);
    const double at = key.is_number() ? key.to_double() : -1;
    if (at >= 0 && at < static_cast<double>(items.size()) && at == std::floor(at)) {
      return items.item(static_cast<std::size_t>(at));
    }
    throw NoValue(fmt::format("{} has no item {}", text_of(node.operands[0]), key.describe(60)));
  }

  bool is_in(const Datum& wanted, const Syntax& node, const Datum& holder) {
    if (holder.kind() == Kind::kObject) {
      return wanted.kind() == Kind::kString &&
             holder.json().find(wanted.json().as_string()) != nullptr;
    }
    if (holder.kind() != Kind::kArray) {
      wrong_type(node, holder, "an array or an object");
    }
    for (std::size_t at = 0; at < holder.size(); ++at) {
      if (holder.item(at).equals(wanted)) {
        return true;
      }
    }
    return false;
  }

  Datum operate(const Syntax& node) {
    const std::string& name = node.name;
    if (name == "&&" || name == "||") {
      return Datum::boolean(connect(node, name == "||"));
    }
    if (name == "?") {
      return value(node.operands[truth(node.operands[0]) ? 1 : 2]);
    }
    if (name == "[]") {
      return index(node);
    }
    if (name == "!") {
      return Datum::boolean(!truth(node.operands[0]));
    }
    if (node.operands.size() == 1) {
      const Datum operand = typed(node.operands[0], Kind::kNumber);
      return number(negate(operand), operand.type() == Type::kInt);
    }
    const Datum left = value(node.operands[0]);
    const Datum right = value(node.operands[1]);
    spend(weight_of(right) / kStepsPerValue);
    if (name == "==" || name == "!=") {
      return Datum::boolean(left.equals(right) == (name == "=="));
    }
    if (name == "in") {
      return Datum::boolean(is_in(left, node.operands[1], right));
    }
    if (left.kind() != right.kind()) {
      wrong_type(node.operands[1], right, "of type " + std::string(to_string(left.kind())));
    }
    return combine(node, left, right);
  }

  Datum combine(const Syntax& node, const Datum& left, const Datum& right) {
    const char sign = node.name.front();
    const Kind kind = left.kind();
    if ((sign == '<' || sign == '>') &&
        (kind == Kind::kNumber || kind == Kind::kString || kind == Kind::kBoolean)) {
      const std::partial_ordering order = order_of(left, right);
      return Datum::boolean((node.name.ends_with('=') && std::is_eq(order)) ||
                            (sign == '<' ? std::is_lt(order) : std::is_gt(order)));
    }
    if (sign == '+' && kind == Kind::kString) {
      return Datum(keep(
          Value::string(std::string(left.json().as_string()).append(right.json().as_string()))));
    }
    if (sign == '+' && kind == Kind::kArray) {
      std::vector<Datum> items;
      for (const Datum& side : {left, right}) {
        for (std::size_t at = 0; at < side.size(); ++at) {
          items.push_back(side.item(at));
        }
      }
      return list(std::move(items));
    }
    if (kind != Kind::kNumber) {
      wrong_type(node.operands[0], left, "a number");
    }
    return number(compute(left, sign, right),
                  left.type() == Type::kInt && right.type() == Type::kInt);
  }

  /// `int(x)` and `double(x)`, of a number or of a string that spells one.
  Datum convert(const Syntax& node, Datum given) {
    const bool to_int = node.name == "int";
    if (given.type() == Type::kString) {
      const std::string_view text = given.json().as_string();
      spend(text.size() / 8);
      const std::optional<Number> spelt =
          to_int ? std::optional<Number>(parse_integer(text)) : Number::parse(text);
      given = spelt ? number(*spelt, to_int) : given;
    }
    if (!given.is_number()) {
      wrong_type(node.operands[0], given, to_int ? "a whole number" : "a number");
    }
    if (to_int) {
      return number(truncate(given), true);
    }
    return given.type() == Type::kInt ? Datum(given.json()) : given;
  }

  Datum call(const Syntax& node) {
    const Datum first = value(node.operands[0]);
    if (node.name == "type") {
      return Datum::type_value(first.type());
    }
    if (node.name == "int" || node.name == "double") {
      return convert(node, first);
    }
    const bool is_container = first.kind() == Kind::kArray || first.kind() == Kind::kObject;
    if (first.kind() != Kind::kString && (node.name != "size" || !is_container)) {
      wrong_type(node.operands[0], first,
                 node.name == "size" ? "something with a size" : "a string");
    }
    const std::string_view text = first.json().as_string();
    spend(text.size() / 8);
    if (node.name == "size") {
      return Datum::integer(keep(
          count_value(count_code_points(text) + first.size() + first.json().members().size())));
    }
    const std::string_view part = typed(node.operands[1], Kind::kString).json().as_string();
    if (node.name != "matches") {
      const bool at_edge =
          node.name == "startsWith" ? text.starts_with(part) : text.ends_with(part);
      return Datum::boolean(node.name == "contains" ? contains(text, part) : at_edge);
    }
    if (!pattern_ || pattern_->source() != part) {
      spend(1000);
      pattern_.emplace(std::string(part));
    }
    const regex::Match match = pattern_->matches(text);
    if (match == regex::Match::kExhausted) {
      throw NotMeasured({}, "the pattern " + quote(part) + " cannot be matched");
    }
    return Datum::boolean(match == regex::Match::kYes);
  }

  /// An array's items, or an object's keys.
  Datum range_of(const Syntax& node) {
    const Datum range = value(node);
    if (range.kind() == Kind::kArray) {
      return range;
    }
    if (range.kind() != Kind::kObject) {
      wrong_type(node, range, "an array");
    }
    const auto key = [](const Member& member) { return Value::string(member.key); };
    return Datum(keep(Value::array(mapped(range.json().members(), key))));
  }

  Datum macro(const Syntax& node) {
    const bool settling = node.name == "exists";
    const bool stops_early = settling || node.name == "all";
    std::vector<Datum> results;
    std::optional<std::string> fault;
    const Datum items = range_of(node.operands[0]);
    for (std::size_t at = 0; at < items.size(); ++at) {
      scope_.emplace_back(node.variable, items.item(at));
      std::optional<bool> holds_here;
      if (node.name == "map") {
        results.push_back(value(node.operands[1]));
      } else if (stops_early) {
        holds_here = attempt(node.operands[1]);
        fault = holds_here || fault ? fault : last_fault_;
      } else if (truth(node.operands[1])) {
        results.push_back(items.item(at));
      }
      scope_.pop_back();
      if (holds_here == settling) {
        return Datum::boolean(settling);
      }
    }
    if (stops_early) {
      return fault ? throw NoValue(*fault) : Datum::boolean(!settling);
    }
    return node.name == "exists_one" ? Datum::boolean(results.size() == 1)
                                     : list(std::move(results));
  }

  std::string why_not_all(const Syntax& node) {
    const Datum items = range_of(node.operands[0]);
    std::string why;
    for (std::size_t at = 0; at < items.size() && why.empty(); ++at) {
      scope_.emplace_back(node.variable, items.item(at));
      if (attempt(node.operands[1]) == false) {
        why = fmt::format("for item {} of {}, {}", at, text_of(node.operands[0]),
                          why_false(node.operands[1]));
      }
      scope_.pop_back();
    }
    return why;
  }

  std::string_view source_;
  std::vector<std::pair<std::string_view, Datum>> scope_;
  std::deque<Value> made_;
  std::deque<std::vector<Datum>> lists_;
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
