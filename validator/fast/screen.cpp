// The walk of a document under a schema's plans.
//
// A repeated key, anywhere in a document, is the exact reader's business. A walk of its own to find
// one costs nearly as much as validating does, so this walk looks on its way: a check under
// `Keys::kCheck` that returns true has also found the keys distinct throughout its value. Of the
// subschemas that apply to one value, only one is asked to do that, and what no subschema enters is
// left to a `KeyScan`. A refusal proves nothing about keys, so an invalid document is scanned
// whole.

#include "validator/fast/screen.h"

#include <utility>

#include "validator/base/sequence.h"
#include "validator/fast/key_scan.h"
#include "validator/fast/plan.h"
#include "validator/fast/value_checks.h"
#include "validator/fast/values.h"

namespace semproof::fast {
namespace {

constexpr unsigned kMaxDepth = 2000;

enum class Keys : std::uint8_t { kCheck, kIgnore };

/// The keys that a small object has shown so far.
class SeenKeys {
 public:
  /// False if the key is surely new. `property` is null for a key that the schema does not name.
  [[gnu::always_inline]] bool may_repeat(const Key& key, const PropertyPlan* property) {
    if (property != nullptr) {
      return (std::exchange(named_, named_ | property->bit) & property->bit) != 0;
    }
    const std::uint64_t bits = filter_bits(key.hash());
    return (std::exchange(others_, others_ | bits) & bits) == bits;
  }

 private:
  std::uint64_t named_ = 0;
  std::uint64_t others_ = 0;
};

}  // namespace

class Screen::Run : private ValueChecks {
 public:
  Run(const schema::Node& schema, bool check_formats)
      : ValueChecks(check_formats), planner_(check_formats), root_(planner_.plan_of(&schema)) {}

  Screening judge(const Tape& document) {
    start(document);
    const Token root = document.root();
    const bool valid = document.keys_checked ? check<Keys::kIgnore>(*root_, root)
                                             : check<Keys::kCheck>(*root_, root);
    if (is_unsure() || (!valid && !document.keys_checked && !scan_.has_distinct_keys(root))) {
      return Screening::kUnsure;
    }
    return valid ? Screening::kValid : Screening::kInvalid;
  }

 private:
  /// For a value of which the schema asks nothing more.
  template <Keys kKeys>
  [[gnu::always_inline]] bool accept(Token token) {
    const bool is_container = (Tape::tag(token) | 0x20) == '{';
    return kKeys == Keys::kIgnore || !is_container || scan(token);
  }

  [[gnu::noinline]] bool scan(Token token) { return scan_.has_distinct_keys(token) || give_up(); }

  template <Keys kKeys>
  [[gnu::always_inline]] bool check(Plan& plan, Token token) {
    return follow<kKeys>(plan.routes[kClassByTag[*token >> 56U]], plan, token);
  }

  /// Each step is a function of its own, so that a small one pays for no large frame.
  template <Keys kKeys>
  [[gnu::always_inline]] bool follow(Route route, Plan& plan, Token token) {
    switch (route.step) {
      case Step::kUnknown:
        return find_route<kKeys>(plan, token);
      case Step::kAccept:
        return accept<kKeys>(token);
      case Step::kRefuse:
        return false;
      case Step::kListedString:
        return is_listed_string(*route.plan, token);
      case Step::kString:
        return check_string(*route.plan, tape().text(token));
      case Step::kNumber:
        return check_number(*route.plan, token);
      case Step::kIntegerRange:
        return check_integer(*route.plan, token);
      case Step::kPlainObject:
        return check_plain_object<kKeys>(*route.plan->object, token);
      case Step::kObject:
        return check_object<kKeys>(*route.plan, token);
      case Step::kPlainArray:
        return check_plain_array<kKeys>(*route.plan, token);
      case Step::kApplicators:
        return check_applicators<kKeys>(*route.plan, token);
      case Step::kEverything:
        return check_fully<kKeys>(*route.plan, token);
    }
    __builtin_unreachable();
  }

  template <Keys kKeys>
  [[gnu::noinline]] bool find_route(Plan& plan, Token token) {
    return follow<kKeys>(planner_.route(plan, *token >> 56U), plan, token);
  }

  template <Keys kKeys>
  [[gnu::noinline]] bool check_plain_object(const ObjectPlan& object, Token open) {
    if (Tape::size(open) < object.required) {
      return false;
    }
    if (kKeys == Keys::kCheck && Tape::size(open) > kSmallObject) [[unlikely]] {
      return scan(open) && check_plain_object<Keys::kIgnore>(object, open);
    }
    const Token close = tape().close(open);
    std::uint32_t missing = object.required;
    std::uint32_t to_find = object.worth_finding;
    SeenKeys seen;
    for (Token key = open + 1; key != close && (kKeys == Keys::kCheck || to_find > 0);) {
      // An `if` or a `required` names a member or two, and passes over the rest.
      if (kKeys == Keys::kIgnore &&
          ((object.lengths >> (tape().text(key).size() % 64)) & 1U) == 0) {
        key = tape().next(key + 1);
        continue;
      }
      const Key name(tape().text(key));
      const PropertyPlan* property = object.properties.find(name);
      if (kKeys == Keys::kCheck && seen.may_repeat(name, property) &&
          occurs_before(tape(), open, key)) [[unlikely]] {
        return give_up();
      }
      const Token value = key + 1;
      Plan* own = object.additional;
      if (property != nullptr) {
        missing -= property->required;
        --to_find;
        // The commonest member is a string of which nothing more is asked.
        if (Tape::tag(value) == '"' && (property->certain & schema::kStringType) != 0) {
          key = value + 1;
          continue;
        }
        own = property->plan != nullptr ? property->plan : own;
      }
      if (!check_if_any<kKeys>(own, value)) {
        return false;
      }
      key = tape().next(value);
    }
    return missing == 0;
  }

  template <Keys kKeys>
  [[gnu::always_inline]] bool check_if_any(Plan* plan, Token token) {
    return plan == nullptr ? accept<kKeys>(token) : check<kKeys>(*plan, token);
  }

  template <Keys kKeys>
  [[gnu::noinline]] bool check_plain_array(const Plan& plan, Token array) {
    const schema::ArrayKeywords& limits = *plan.keywords->array;
    const Token close = tape().close(array);
    Plan& rest = *plan.rest;
    Token item = array + 1;
    if ((rest.certain & schema::kStringType) != 0) {
      while (Tape::tag(item) == '"') {
        ++item;
      }
    }
    for (; item != close; item = tape().next(item)) {
      if (!check<kKeys>(rest, item)) {
        return false;
      }
    }
    return Tape::size(array) >= limits.min_items && Tape::size(array) <= limits.max_items;
  }

  template <Keys kKeys>
  [[gnu::noinline]] bool check_fully(Plan& plan, Token token) {
    if (plan.needs_evaluator) [[unlikely]] {
      return accept<kKeys>(token) && ask_evaluator(plan, token);
    }
    const char tag = Tape::tag(token);
    // An object with more members than its own `properties` name is mostly described elsewhere.
    if (kKeys == Keys::kCheck && tag == '{' && plan.has_applicators && plan.object &&
        plan.object->is_plain && plan.object->worth_finding < Tape::size(token)) {
      return check_plain_object<Keys::kIgnore>(*plan.object, token) && is_listed(plan, token) &&
             check_applicators<kKeys>(plan, token);
    }
    bool valid = true;
    if (tag == '"') {
      valid = check_string(plan, tape().text(token));
    } else if (tag == '{' && plan.object) {
      valid = plan.object->is_plain ? check_plain_object<kKeys>(*plan.object, token)
                                    : check_object<kKeys>(plan, token);
    } else if (tag == '[' && plan.keywords->array != nullptr) {
      valid = check_array<kKeys>(plan, token);
    } else if (tag == 'l' || tag == 'u' || tag == 'd') {
      valid = check_number(plan, token);
    } else {
      valid = accept<kKeys>(token);
    }
    return valid && (tag == '"' || is_listed(plan, token)) &&
           (!plan.has_applicators || check_applicators<Keys::kIgnore>(plan, token));
  }

  template <Keys kKeys>
  [[gnu::noinline]] bool check_array(Plan& plan, Token array) {
    const schema::ArrayKeywords& limits = *plan.keywords->array;
    if (Tape::size(array) < limits.min_items || Tape::size(array) > limits.max_items) {
      return false;
    }
    const Token close = tape().close(array);
    auto prefix = plan.prefix.begin();
    for (Token item = array + 1; item != close; item = tape().next(item)) {
      if (!check_if_any<kKeys>(prefix != plan.prefix.end() ? *prefix++ : plan.rest, item)) {
        return false;
      }
    }
    if (plan.contains != nullptr && !check_contains(plan, array)) {
      return false;
    }
    const std::optional<bool> unique = limits.unique ? has_unique_items(tape(), array) : true;
    return unique ? *unique : give_up();
  }

  bool check_contains(Plan& plan, Token array) {
    const schema::ArrayKeywords& limits = *plan.keywords->array;
    std::uint64_t count = 0;
    for (Token item = array + 1; item != tape().close(array) && spend(); item = tape().next(item)) {
      count += check<Keys::kIgnore>(*plan.contains, item) ? 1 : 0;
    }
    return count >= limits.min_contains && count <= limits.max_contains;
  }

  template <Keys kKeys>
  [[gnu::noinline]] bool check_object(Plan& plan, Token open) {
    const schema::ObjectKeywords& limits = *plan.keywords->object;
    const ObjectPlan& object = *plan.object;
    const std::uint32_t size = Tape::size(open);
    if (size < object.required || size < limits.min_properties || size > limits.max_properties) {
      return false;
    }
    if (kKeys == Keys::kCheck && (size > kSmallObject || !object.reads_members)) {
      return scan(open) && check_object<Keys::kIgnore>(plan, open);
    }
    const Token close = object.reads_members ? tape().close(open) : open + 1;
    std::uint32_t missing = object.required;
    SeenKeys seen;
    for (Token key = open + 1; key != close; key = tape().next(key + 1)) {
      const Key name(tape().text(key));
      const PropertyPlan* property = object.named.empty() ? nullptr : object.properties.find(name);
      if (kKeys == Keys::kCheck && seen.may_repeat(name, property) &&
          occurs_before(tape(), open, key)) [[unlikely]] {
        return give_up();
      }
      missing -= property != nullptr ? property->required : 0;
      if (!check_member<kKeys>(object, property, key)) {
        return false;
      }
    }
    return missing == 0 && (object.dependent.empty() || check_dependent(plan, open));
  }

  template <Keys kKeys>
  [[gnu::always_inline]] bool check_member(const ObjectPlan& object, const PropertyPlan* property,
                                           Token key) {
    Plan* own = property != nullptr ? property->plan : nullptr;
    if (property == nullptr || property->may_match_pattern) {
      for (const auto& [pattern, part] : object.patterns) {
        if (!matches(*pattern, tape().text(key))) {
          continue;
        }
        if (!spend() || (own != nullptr && !check<Keys::kIgnore>(*part, key + 1))) {
          return false;
        }
        own = own != nullptr ? own : part;
      }
    }
    return (object.names == nullptr || check<Keys::kIgnore>(*object.names, key)) &&
           check_if_any<kKeys>(own != nullptr ? own : object.additional, key + 1);
  }

  bool check_dependent(Plan& plan, Token open) {
    const auto has = [&](std::string_view name) {
      return tape().find_member(open, name) != nullptr;
    };
    auto part = plan.object->dependent.begin();
    return all_of(plan.keywords->object->dependencies, [&](const schema::Dependency& entry) {
      Plan* const dependent = *part++;
      return !has(entry.name) ||
             (all_of(entry.required, has) &&
              (dependent == nullptr || (spend() && check<Keys::kIgnore>(*dependent, open))));
    });
  }

  template <Keys kKeys>
  bool check_union(const UnionPlan& choice, Token token) {
    unsigned matched = 0;
    for (Plan* branch : choice.branches.plans_for(tape(), token)) {
      if (check<kKeys>(*branch, token) && (!choice.exactly_one || ++matched > 1)) {
        return !choice.exactly_one;
      }
    }
    return matched == 1;
  }

  template <Keys kKeys>
  [[gnu::always_inline]] bool meets_applicators(Plan& plan, Token token) {
    bool owes_keys = kKeys == Keys::kCheck;
    for (Plan* part : plan.conjuncts.plans_for(tape(), token)) {
      if (!(std::exchange(owes_keys, false) ? check<kKeys>(*part, token)
                                            : check<Keys::kIgnore>(*part, token))) {
        return false;
      }
    }
    for (const UnionPlan& choice : plan.unions) {
      if (!(std::exchange(owes_keys, false) ? check_union<kKeys>(choice, token)
                                            : check_union<Keys::kIgnore>(choice, token))) {
        return false;
      }
    }
    if (plan.negated != nullptr && check<Keys::kIgnore>(*plan.negated, token)) {
      return false;
    }
    Plan* consequence = nullptr;
    if (plan.condition != nullptr) {
      consequence = check<Keys::kIgnore>(*plan.condition, token) ? plan.then : plan.otherwise;
    }
    return owes_keys ? check_if_any<kKeys>(consequence, token)
                     : check_if_any<Keys::kIgnore>(consequence, token);
  }

  template <Keys kKeys>
  [[gnu::noinline]] bool check_applicators(Plan& plan, Token token) {
    if (!spend() || depth_ == kMaxDepth) {
      return give_up();
    }
    ++depth_;
    const bool valid = meets_applicators<kKeys>(plan, token);
    --depth_;
    return valid;
  }

  Planner planner_;
  Plan* root_;
  KeyScan scan_{tape()};
  unsigned depth_ = 0;
};

Screen::Screen(const schema::Node& schema, bool check_formats)
    : run_(std::make_unique<Run>(schema, check_formats)) {}

Screen::~Screen() = default;

Screening Screen::judge(const Tape& tape) { return run_->judge(tape); }

}  // namespace semproof::fast
