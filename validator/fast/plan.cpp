#include "validator/fast/plan.h"

#include "validator/base/sequence.h"
#include "validator/document/number.h"
#include "validator/evaluate/evaluate.h"
#include "validator/fast/object_plan.h"

namespace semproof::fast {
namespace {

using schema::Types;

/// A chain of references may be endless.
constexpr int kMaxForwards = 16;

bool has_applicators(const schema::Keywords& keywords) {
  return !keywords.references.empty() || !keywords.all_of.empty() || !keywords.any_of.empty() ||
         !keywords.one_of.empty() || keywords.negated != nullptr || keywords.condition != nullptr;
}

/// The types about which a schema's own keywords have something to say, `type` aside.
Types constrained_types(const schema::Keywords& keywords, bool with_formats) {
  if (keywords.constant != nullptr || keywords.enumeration != nullptr || !keywords.opaque.empty()) {
    return schema::kAllTypes;
  }
  const bool formatted = !keywords.format.empty() && (with_formats || keywords.format_asserted);
  return (keywords.number != nullptr ? schema::kNumberType : 0) |
         (keywords.string != nullptr || formatted ? schema::kStringType : 0) |
         (keywords.array != nullptr ? schema::kArrayType : 0) |
         (keywords.object != nullptr ? schema::kObjectType : 0);
}

/// The one schema that this one does nothing but apply, if so.
const schema::Node* forwarded(const schema::Keywords& keywords, bool with_formats) {
  const bool only =
      keywords.references.size() + keywords.all_of.size() == 1 && keywords.any_of.empty() &&
      keywords.one_of.empty() && keywords.negated == nullptr && keywords.condition == nullptr &&
      keywords.types == schema::kAllTypes && constrained_types(keywords, with_formats) == 0;
  return only ? (keywords.references.empty() ? keywords.all_of : keywords.references)[0] : nullptr;
}

/// The `if` of a schema that asks nothing of the values that fail it, if so.
const schema::Node* sole_condition(const schema::Keywords& keywords, bool with_formats) {
  const bool only = keywords.otherwise == nullptr && keywords.references.empty() &&
                    keywords.all_of.empty() && keywords.any_of.empty() && keywords.one_of.empty() &&
                    keywords.negated == nullptr && keywords.types == schema::kAllTypes &&
                    constrained_types(keywords, with_formats) == 0;
  return only ? keywords.condition : nullptr;
}

void compile_values(Plan& plan) {
  const schema::Keywords& keywords = *plan.keywords;
  plan.lists_values = keywords.constant != nullptr || keywords.enumeration != nullptr;
  if (!plan.lists_values) {
    return;
  }
  std::map<std::string_view, bool> strings;
  for (const Value& value : keywords.enumeration != nullptr ? keywords.enumeration->items()
                                                            : std::span(keywords.constant, 1)) {
    if (keywords.constant == nullptr || *keywords.constant == value) {
      value.is_string() ? void(strings[value.as_string()]) : plan.listed_others.push_back(&value);
    }
  }
  for (const Value* value : plan.listed_others) {
    if (const auto integer = value->as_number().to_int64(); integer && value->is_number()) {
      plan.listed_integers.push_back(*integer);
    }
  }
  plan.listed_strings = KeyTable<bool>(strings);
}

void compile_bounds(Plan& plan, const schema::NumberKeywords& keywords) {
  for (Bound bound :
       {Bound{keywords.minimum, 0, true, false}, Bound{keywords.exclusive_minimum, 0, true, true},
        Bound{keywords.maximum, 0, false, false},
        Bound{keywords.exclusive_maximum, 0, false, true}}) {
    if (bound.exact != nullptr) {
      bound.nearest = bound.exact->as_number().to_double();
      bound.is_integer = bound.exact->as_number().is_integer();
      plan.bounds.push_back(bound);
    }
  }
}

std::optional<IntegerRange> integer_range(const std::vector<Bound>& bounds) {
  IntegerRange range;
  for (const Bound& bound : bounds) {
    // Only 64-bit bounds: a step from `1e999999` would take a million digits.
    const std::optional<std::int64_t> edge = bound.exact->as_number().to_int64();
    const std::int64_t step = bound.exclusive ? 1 : 0;
    const std::optional<std::int64_t> inside =
        edge ? (Number(*edge) + (bound.is_minimum ? step : -step)).to_int64() : std::nullopt;
    if (!inside) {
      return std::nullopt;
    }
    if (bound.is_minimum) {
      range.least = std::max(range.least, *inside);
    } else {
      range.greatest = std::min(range.greatest, *inside);
    }
  }
  return range;
}

/// The parts that a value of this type must all meet, if the applicators come down to that.
std::optional<std::vector<Plan*>> open_parts(const Plan& plan, Types type) {
  const auto is_settled = [type](const Plan* part) { return (type & ~part->certain) == 0; };
  std::vector<Plan*> parts = plan.conjuncts.all();
  for (const UnionPlan& choice : plan.unions) {
    if (!choice.exactly_one && any_of(choice.branches.all(), is_settled)) {
      continue;
    }
    std::vector<Plan*> open = choice.branches.all();
    std::erase_if(open, [type](const Plan* branch) { return (type & branch->possible) == 0; });
    if (open.size() != 1) {
      return std::nullopt;
    }
    parts.push_back(open.front());
  }
  std::erase_if(parts, is_settled);
  return plan.negated == nullptr && plan.condition == nullptr ? std::optional(parts) : std::nullopt;
}

/// For a plan's own keywords, its applicators aside.
Step own_step(const Plan& plan, unsigned char tag) {
  const schema::Keywords& keywords = *plan.keywords;
  if (tag == '"') {
    return plan.lists_values && keywords.string == nullptr && plan.format == nullptr
               ? Step::kListedString
               : Step::kString;
  }
  if (plan.lists_values) {
    return Step::kEverything;
  }
  if (tag == '{' && plan.object) {
    return plan.object->is_plain ? Step::kPlainObject : Step::kObject;
  }
  if (tag == '[' && keywords.array != nullptr) {
    return plan.prefix.empty() && plan.rest != nullptr && plan.contains == nullptr &&
                   !keywords.array->unique
               ? Step::kPlainArray
               : Step::kEverything;
  }
  if (kClassByTag[tag] == kClassByTag['l'] && plan.integers) {
    return Step::kIntegerRange;
  }
  return (kTypesByTag[tag] & schema::kNumberType) != 0 ? Step::kNumber : Step::kEverything;
}

}  // namespace

Route Planner::route(Plan& plan, unsigned char tag, int hops) {
  Route& known = plan.routes[kClassByTag[tag]];
  if (known.step == Step::kUnknown) {
    known = choose_route(plan, tag, hops);
  }
  return known;
}

Route Planner::choose_route(Plan& plan, unsigned char tag, int hops) {
  const Types type = kTypesByTag[tag];
  if ((type & plan.possible) == 0) {
    return {Step::kRefuse, &plan};
  }
  if ((type & ~plan.certain) == 0) {
    return {Step::kAccept, &plan};
  }
  if (!plan.compiled) {
    compile(plan);
  }
  if (plan.needs_evaluator) {
    return {Step::kEverything, &plan};
  }
  const Types unconstrained = plan.possible & ~constrained_types(*plan.keywords, check_formats_);
  const bool has_own = (type & ~unconstrained) != 0;
  const std::optional<std::vector<Plan*>> parts = open_parts(plan, type);
  if (parts && parts->empty()) {
    return {has_own ? own_step(plan, tag) : Step::kAccept, &plan};
  }
  if (!has_own && parts && parts->size() == 1 && hops < kMaxForwards) {
    return route(*parts->front(), tag, hops + 1);
  }
  if (tag == '{' && parts && hops < kMaxForwards) {
    if (Plan* merged = merge_objects(plan, has_own, *parts, hops)) {
      return {Step::kPlainObject, merged};
    }
  }
  return {has_own ? Step::kEverything : Step::kApplicators, &plan};
}

/// A type that extends another is an `allOf` of plain objects, and each would walk the members
/// anew. Null unless one plain object can stand for them all.
Plan* Planner::merge_objects(Plan& plan, bool has_own, const std::vector<Plan*>& parts, int hops) {
  std::vector<const ObjectPlan*> objects;
  if (has_own) {
    if (own_step(plan, '{') != Step::kPlainObject) {
      return nullptr;
    }
    objects.push_back(&*plan.object);
  }
  for (Plan* part : parts) {
    const Route way = route(*part, '{', hops + 1);
    if (way.step == Step::kPlainObject) {
      objects.push_back(&*way.plan->object);
    } else if (way.step != Step::kAccept) {
      return nullptr;
    }
  }
  std::optional<ObjectPlan> object = merge_plain_objects(objects);
  if (!object) {
    return nullptr;
  }
  Plan& merged = plans_.emplace_back();
  merged.object = std::move(object);
  return &merged;
}

Plan* Planner::plan_of(const schema::Node* node) {
  if (node == nullptr) {
    return nullptr;
  }
  for (int hop = 0; hop < kMaxForwards; ++hop) {
    const schema::Node* target = forwarded(node->keywords(), check_formats_);
    if (target == nullptr) {
      break;
    }
    node = target;
  }
  Plan*& plan = by_node_[node];
  if (plan == nullptr) {
    const schema::Keywords& keywords = node->keywords();
    plan = &plans_.emplace_back();
    plan->node = node;
    plan->keywords = &keywords;
    plan->possible = keywords.types;
    plan->has_applicators = has_applicators(keywords);
    if (!plan->has_applicators) {
      plan->certain =
          keywords.types & static_cast<Types>(~constrained_types(keywords, check_formats_));
    }
  }
  return plan;
}

std::vector<Plan*> Planner::plans_of(schema::Nodes nodes) {
  return mapped(nodes, [this](const schema::Node* node) { return plan_of(node); });
}

void Planner::compile(Plan& plan) {
  const schema::Keywords& keywords = *plan.keywords;
  plan.compiled = true;
  plan.needs_evaluator = !keywords.opaque.empty() ||
                         (keywords.array != nullptr && keywords.array->unevaluated != nullptr) ||
                         (keywords.object != nullptr && keywords.object->unevaluated != nullptr);
  compile_values(plan);
  if (check_formats_ || keywords.format_asserted) {
    plan.format = evaluate::format_checker(*plan.node);
  }
  if (keywords.number != nullptr) {
    compile_bounds(plan, *keywords.number);
    plan.integers =
        keywords.number->multiple_of == nullptr ? integer_range(plan.bounds) : std::nullopt;
  }
  if (keywords.array != nullptr) {
    plan.prefix = plans_of(keywords.array->prefix);
    plan.rest = plan_of(keywords.array->rest);
    plan.contains = plan_of(keywords.array->contains);
  }
  if (keywords.object != nullptr) {
    compile_object(plan, *keywords.object);
  }
  if (plan.has_applicators) {
    compile_applicators(plan);
  }
}

void Planner::compile_object(Plan& plan, const schema::ObjectKeywords& keywords) {
  const auto unless_trivial = [this](const schema::Node* node, Types types) {
    Plan* part = plan_of(node);
    return part != nullptr && (part->certain & types) == types ? nullptr : part;
  };
  ObjectPlan& object = plan.object.emplace();
  for (const schema::Property& property : keywords.properties) {
    object.named[property.name].plan = plan_of(property.schema);
  }
  for (const std::string_view name : keywords.required) {
    object.named[name].required = 1;
  }
  object.additional = unless_trivial(keywords.additional, schema::kAllTypes);
  object.names = unless_trivial(keywords.names, schema::kStringType);
  for (const schema::PatternProperty& entry : keywords.pattern_properties) {
    if (object.additional != nullptr ||
        unless_trivial(entry.schema, schema::kAllTypes) != nullptr) {
      object.patterns.emplace_back(entry.pattern, plan_of(entry.schema));
    }
  }
  object.dependent =
      mapped(keywords.dependencies, [this](const auto& entry) { return plan_of(entry.schema); });
  object.reads_members = !object.named.empty() || !object.patterns.empty() ||
                         object.additional != nullptr || object.names != nullptr;
  object.is_plain = object.patterns.empty() && object.names == nullptr &&
                    object.dependent.empty() && object.reads_members &&
                    keywords.min_properties == 0 && keywords.max_properties > Tape::kMaxSize;
  index_properties(object);
}

void Planner::compile_applicators(Plan& plan) {
  const schema::Keywords& keywords = *plan.keywords;
  std::vector<GuardedPlan> conjuncts;
  for (const schema::Nodes nodes : {keywords.references, keywords.all_of}) {
    for (const schema::Node* node : nodes) {
      Plan* part = plan_of(node);
      conjuncts.push_back({sole_condition(*part->keywords, check_formats_), part});
    }
  }
  plan.conjuncts = BranchIndex(conjuncts);
  if (!keywords.any_of.empty()) {
    plan.unions.push_back(compile_union(keywords.any_of, false));
  }
  if (!keywords.one_of.empty()) {
    plan.unions.push_back(compile_union(keywords.one_of, true));
  }
  plan.negated = plan_of(keywords.negated);
  plan.condition = plan_of(keywords.condition);
  plan.then = plan_of(keywords.then);
  plan.otherwise = plan_of(keywords.otherwise);

  // What the parts settle by type alone need not be asked of them again.
  auto certain = static_cast<Types>(keywords.types & ~constrained_types(keywords, check_formats_));
  for (const Plan* part : plan.conjuncts.all()) {
    certain &= part->certain;
  }
  for (const UnionPlan& choice : plan.unions) {
    Types surely = 0;
    Types once = 0;
    Types twice = 0;
    for (const Plan* branch : choice.branches.all()) {
      surely |= branch->certain;
      twice |= once & branch->possible;
      once |= branch->possible;
    }
    certain &= choice.exactly_one ? surely & ~twice : surely;
  }
  plan.certain = plan.negated == nullptr && plan.condition == nullptr ? certain : 0;
}

UnionPlan Planner::compile_union(schema::Nodes branches, bool exactly_one) {
  const auto guarded = [this](const schema::Node* node) {
    return GuardedPlan{node, plan_of(node)};
  };
  return {BranchIndex(mapped(branches, guarded)), exactly_one};
}

}  // namespace semproof::fast
