#include "validator/fast/screen.h"

#include <cmath>

#include "validator/base/sequence.h"
#include "validator/base/utf8.h"
#include "validator/evaluate/evaluate.h"
#include "validator/fast/plan.h"
#include "validator/fast/values.h"
#include "validator/regex/pattern.h"

namespace semproof::fast {
namespace {

constexpr unsigned kMaxDepth = 2000;
/// Shared subschemas can take exponential time, which the exact evaluator knows how to avoid.
constexpr std::uint64_t kStepsPerByte = 200;
/// Below this, every integer is a double.
constexpr double kExactIntegers = 9007199254740992.0;

}  // namespace

class Screen::Run {
 public:
  Run(const schema::Node& schema, bool check_formats)
      : planner_(check_formats), root_(planner_.plan_of(&schema)) {}

  Screening judge(const Tape& tape) {
    tape_ = tape;
    unsure_ = false;
    steps_left_ = kStepsPerByte * (tape.source.size() + 100);
    const bool valid = check(*root_, tape.root());
    if (unsure_) {
      return Screening::kUnsure;
    }
    return valid ? Screening::kValid : Screening::kInvalid;
  }

 private:
  bool give_up() {
    unsure_ = true;
    steps_left_ = 0;
    return false;
  }

  [[gnu::always_inline]] bool check(Plan& plan, Token token) {
    return (kTypesByTag[*token >> 56U] & ~plan.certain) == 0 ||
           follow(plan.routes[kClassByTag[*token >> 56U]], plan, token);
  }

  /// Each step is a function of its own, so that a small one pays for no large frame.
  [[gnu::always_inline]] bool follow(Route route, Plan& plan, Token token) {
    switch (route.step) {
      case Step::kUnknown:
        return find_route(plan, token);
      case Step::kAccept:
        return true;
      case Step::kRefuse:
        return false;
      case Step::kListedString:
        return is_listed_string(*route.plan, token);
      case Step::kString:
        return check_string(*route.plan, tape_.text(token));
      case Step::kNumber:
        return check_number(*route.plan, token);
      case Step::kPlainObject:
        return check_plain_object(*route.plan->object, token);
      case Step::kObject:
        return check_object(*route.plan, token);
      case Step::kPlainArray:
        return check_plain_array(*route.plan, token);
      case Step::kApplicators:
        return check_applicators(*route.plan, token);
      case Step::kEverything:
        break;
    }
    return check_fully(*route.plan, token);
  }

  [[gnu::noinline]] bool find_route(Plan& plan, Token token) {
    return follow(planner_.route(plan, *token >> 56U), plan, token);
  }

  [[gnu::noinline]] bool is_listed_string(const Plan& plan, Token token) const {
    return plan.listed_strings.find(tape_.text(token)) != nullptr;
  }

  [[gnu::noinline]] bool check_plain_object(const ObjectPlan& object, Token open) {
    if (Tape::size(open) < object.required) {
      return false;
    }
    // A copy stays in registers, where the member would be read again after every call.
    const Tape tape = tape_;
    const Token close = tape.close(open);
    std::uint32_t required = 0;
    std::uint32_t to_find = object.worth_finding;
    for (Token key = open + 1; key != close && to_find > 0; key = tape.next(key + 1)) {
      Plan* own = object.additional;
      if (const PropertyPlan* property = object.properties.find(tape.text(key))) {
        --to_find;
        required += property->required ? 1 : 0;
        if ((kTypesByTag[key[1] >> 56U] & ~property->certain) == 0) {
          continue;
        }
        own = property->plan != nullptr ? property->plan : own;
      }
      if (own != nullptr && !check(*own, key + 1)) {
        return false;
      }
    }
    return required == object.required;
  }

  [[gnu::noinline]] bool check_plain_array(const Plan& plan, Token array) {
    const schema::ArrayKeywords& limits = *plan.keywords->array;
    const Token close = tape_.close(array);
    Plan& rest = *plan.rest;
    for (Token item = array + 1; item != close; item = tape_.next(item)) {
      if (!check(rest, item)) {
        return false;
      }
    }
    return Tape::size(array) >= limits.min_items && Tape::size(array) <= limits.max_items;
  }

  [[gnu::noinline]] bool check_fully(Plan& plan, Token token) {
    if (plan.needs_evaluator) [[unlikely]] {
      return ask_evaluator(plan, token);
    }
    bool valid = false;
    switch (Tape::tag(token)) {
      case '"':
        valid = check_string(plan, tape_.text(token));
        break;
      case '{':
        valid = (!plan.object || (plan.object->is_plain ? check_plain_object(*plan.object, token)
                                                        : check_object(plan, token))) &&
                is_listed(plan, token);
        break;
      case '[':
        valid =
            (plan.keywords->array == nullptr || check_array(plan, token)) && is_listed(plan, token);
        break;
      case 'l':
      case 'u':
      case 'd':
        valid = check_number(plan, token) && is_listed(plan, token);
        break;
      default:
        valid = is_listed(plan, token);
    }
    return valid && (!plan.has_applicators || check_applicators(plan, token));
  }

  [[gnu::noinline]] bool ask_evaluator(const Plan& plan, Token token) {
    const std::optional<Value> value = exact_value(tape_, token);
    if (!value) {
      return give_up();
    }
    const evaluate::Validity validity = evaluate::validate(*plan.node, *value);
    if (validity == evaluate::Validity::kNotMeasured ||
        (planner_.checks_formats() &&
         validity != evaluate::validate(*plan.node, *value, {.assert_formats = true}))) {
      return give_up();
    }
    return validity == evaluate::Validity::kValid;
  }

  bool is_listed(const Plan& plan, Token token) {
    return !plan.lists_values || (!plan.listed_others.empty() && equals_listed(plan, token));
  }

  [[gnu::noinline]] bool equals_listed(const Plan& plan, Token token) {
    const char tag = Tape::tag(token);
    if (tag == 't' || tag == 'f' || tag == 'n') {
      return any_of(plan.listed_others, [tag](const Value* value) {
        return tag == 'n' ? value->is_null()
                          : value->is_boolean() && value->as_boolean() == (tag == 't');
      });
    }
    if (tag == 'l') {
      return holds(plan.listed_integers, Tape::integer(token));
    }
    const std::optional<Value> found = exact_value(tape_, token);
    return found ? any_of(plan.listed_others, [&](const Value* value) { return *value == *found; })
                 : give_up();
  }

  bool matches(const regex::Pattern& pattern, std::string_view text) {
    const regex::Match match = pattern.matches(text);
    return match == regex::Match::kExhausted ? give_up() : match == regex::Match::kYes;
  }

  [[gnu::noinline]] bool check_string(const Plan& plan, std::string_view text) {
    if (plan.lists_values && plan.listed_strings.find(text) == nullptr) {
      return false;
    }
    if (const schema::StringKeywords* limits = plan.keywords->string) {
      // A code point has one to four bytes.
      if ((text.size() + 3) / 4 < limits->min_length || text.size() > limits->max_length) {
        const std::size_t length = count_code_points(text);
        if (length < limits->min_length || length > limits->max_length) {
          return false;
        }
      }
      if (limits->pattern != nullptr && !matches(*limits->pattern, text)) {
        return false;
      }
    }
    return plan.format == nullptr || plan.format(text) || give_up();
  }

  /// Rounding keeps order, so doubles settle everything but a tie.
  [[gnu::noinline]] bool check_number(const Plan& plan, Token token) {
    const char tag = Tape::tag(token);
    const double value = tag == 'd' ? Tape::real(token) : static_cast<double>(Tape::integer(token));
    if (tag == 'u') {
      return ask_evaluator(plan, token);
    }
    if (tag == 'd' && (plan.possible & schema::kNumberType) != schema::kNumberType) {
      return value == std::floor(value) && ask_evaluator(plan, token);
    }
    for (const Bound& bound : plan.bounds) {
      int order = value < bound.nearest ? -1 : static_cast<int>(value > bound.nearest);
      if (order == 0 && (tag == 'd' || !bound.is_integer || std::abs(value) >= kExactIntegers)) {
        const std::optional<Number> exact = exact_number(tape_, token);
        order = exact ? Number::compare(*exact, bound.exact->as_number()) : int{give_up()};
      }
      if (order == 0 ? bound.exclusive : (order < 0) == bound.is_minimum) {
        return false;
      }
    }
    const schema::NumberKeywords* limits = plan.keywords->number;
    if (limits == nullptr || limits->multiple_of == nullptr) {
      return true;
    }
    const std::optional<Number> exact = exact_number(tape_, token);
    return exact ? exact->is_multiple_of(limits->multiple_of->as_number()) : give_up();
  }

  [[gnu::noinline]] bool check_array(Plan& plan, Token array) {
    const schema::ArrayKeywords& limits = *plan.keywords->array;
    if (Tape::size(array) < limits.min_items || Tape::size(array) > limits.max_items) {
      return false;
    }
    const Token close = tape_.close(array);
    Token item = array + 1;
    for (auto part = plan.prefix.begin(); part != plan.prefix.end() && item != close; ++part) {
      if (!check(**part, item)) {
        return false;
      }
      item = tape_.next(item);
    }
    for (; plan.rest != nullptr && item != close; item = tape_.next(item)) {
      if (!check(*plan.rest, item)) {
        return false;
      }
    }
    if (plan.contains != nullptr && !check_contains(plan, array)) {
      return false;
    }
    const std::optional<bool> unique = limits.unique ? has_unique_items(tape_, array) : true;
    return unique ? *unique : give_up();
  }

  bool check_contains(Plan& plan, Token array) {
    const schema::ArrayKeywords& limits = *plan.keywords->array;
    std::uint64_t count = 0;
    for (Token item = array + 1; item != tape_.close(array) && spend(); item = tape_.next(item)) {
      count += check(*plan.contains, item) ? 1 : 0;
    }
    return count >= limits.min_contains && count <= limits.max_contains;
  }

  [[gnu::noinline]] bool check_object(Plan& plan, Token open) {
    const schema::ObjectKeywords& limits = *plan.keywords->object;
    const ObjectPlan& object = *plan.object;
    const std::uint32_t size = Tape::size(open);
    if (size < object.required || size < limits.min_properties || size > limits.max_properties) {
      return false;
    }
    const Token close = object.reads_members ? tape_.close(open) : open + 1;
    const bool plain = object.patterns.empty() && object.names == nullptr;
    std::uint32_t required = 0;
    for (Token key = open + 1; key != close; key = tape_.next(key + 1)) {
      const PropertyPlan* property = object.properties.find(tape_.text(key));
      Plan* own = object.additional;
      bool declared = false;
      if (property != nullptr) {
        required += property->required ? 1 : 0;
        declared = property->plan != nullptr;
        own = declared ? property->plan : own;
      }
      if (!plain && !check_name(object, key, declared, own)) {
        return false;
      }
      if (own != nullptr && !check(*own, key + 1)) {
        return false;
      }
    }
    return required == object.required && (object.dependent.empty() || check_dependent(plan, open));
  }

  /// Clears `own` if a pattern claims an undeclared name.
  bool check_name(const ObjectPlan& object, Token key, bool declared, Plan*& own) {
    for (const auto& [pattern, part] : object.patterns) {
      if (matches(*pattern, tape_.text(key))) {
        if (!spend() || !check(*part, key + 1)) {
          return false;
        }
        own = declared ? own : nullptr;
      }
    }
    return object.names == nullptr || check(*object.names, key);
  }

  bool check_dependent(Plan& plan, Token open) {
    const auto has = [&](std::string_view name) { return tape_.find_member(open, name) != nullptr; };
    auto part = plan.object->dependent.begin();
    return all_of(plan.keywords->object->dependencies, [&](const schema::Dependency& entry) {
      Plan* const dependent = *part++;
      return !has(entry.name) || (all_of(entry.required, has) &&
                                  (dependent == nullptr || (spend() && check(*dependent, open))));
    });
  }

  bool check_union(const UnionPlan& choice, Token token) {
    unsigned matched = 0;
    for (Plan* branch : choice.branches.plans_for(tape_, token)) {
      if (check(*branch, token) && (!choice.exactly_one || ++matched > 1)) {
        return !choice.exactly_one;
      }
    }
    return matched == 1;
  }

  bool spend() { return steps_left_ > 0 ? --steps_left_ > 0 || give_up() : give_up(); }

  [[gnu::always_inline]] bool meets_applicators(Plan& plan, Token token) {
    for (Plan* part : plan.conjuncts.plans_for(tape_, token)) {
      if (!check(*part, token)) {
        return false;
      }
    }
    for (const UnionPlan& choice : plan.unions) {
      if (!check_union(choice, token)) {
        return false;
      }
    }
    if (plan.negated != nullptr && check(*plan.negated, token)) {
      return false;
    }
    if (plan.condition == nullptr) {
      return true;
    }
    Plan* consequence = check(*plan.condition, token) ? plan.then : plan.otherwise;
    return consequence == nullptr || check(*consequence, token);
  }

  [[gnu::noinline]] bool check_applicators(Plan& plan, Token token) {
    if (!spend() || depth_ == kMaxDepth) {
      return give_up();
    }
    ++depth_;
    const bool valid = meets_applicators(plan, token);
    --depth_;
    return valid;
  }

  Planner planner_;
  Plan* root_;
  Tape tape_;
  bool unsure_ = false;
  std::uint64_t steps_left_ = 0;
  unsigned depth_ = 0;
};

Screen::Screen(const schema::Node& schema, bool check_formats)
    : run_(std::make_unique<Run>(schema, check_formats)) {}

Screen::~Screen() = default;

Screening Screen::judge(const Tape& tape) { return run_->judge(tape); }

}  // namespace semproof::fast
