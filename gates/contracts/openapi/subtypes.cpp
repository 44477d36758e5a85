#include "gates/contracts/openapi/subtypes.h"

#include <set>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/regex/pattern.h"

namespace semproof::contracts {
namespace {

using causes::Shape;
using ShapePairs = std::vector<std::pair<Shape, Shape>>;

/// By name, else by place, else by type. Against a union, what is none is its own only branch.
void pair_alternatives(const Shape& before, const Shape& after, ShapePairs& pairs) {
  std::vector<Shape> old_branches = before.alternatives();
  std::vector<Shape> new_branches = after.alternatives();
  if (old_branches.empty() != new_branches.empty()) {
    const bool was_plain = old_branches.empty();
    (was_plain ? old_branches : new_branches).push_back(was_plain ? before : after);
  }
  const auto name_of = [](const Shape& branch) {
    return causes::referenced_name(*branch.heads().front());
  };
  const auto types_of = [](const Shape& branch) { return branch.types() | schema::kNullType; };
  std::map<std::string_view, const Shape*> by_name;
  std::multimap<int, const Shape*> by_types;
  for (const Shape& branch : new_branches) {
    by_name.emplace(name_of(branch), &branch);
    by_types.emplace(types_of(branch), &branch);
  }
  by_name.erase("");
  for (std::size_t index = 0; index < old_branches.size(); ++index) {
    const Shape& old = old_branches[index];
    const auto [first, last] = by_types.equal_range(types_of(old));
    if (const auto same = by_name.find(name_of(old)); same != by_name.end()) {
      pairs.emplace_back(old, *same->second);
    } else if (old_branches.size() == new_branches.size()) {
      pairs.emplace_back(old, new_branches[index]);
    } else if (first != last && std::next(first) == last) {
      pairs.emplace_back(old, *first->second);
    }
  }
}

/// The schemas under `patternProperties`, `then` and `else`, by what makes each apply.
std::map<std::string, causes::NodeList> guarded_parts(const Shape& shape) {
  std::map<std::string, causes::NodeList> parts;
  for (const schema::Node* node : shape.nodes()) {
    const schema::Keywords& keywords = node->keywords();
    for (const auto& [word, part] :
         {std::pair("then", keywords.then), {"else", keywords.otherwise}}) {
      if (part != nullptr) {
        parts[word + to_hex(keywords.condition->source().hash())].push_back(part);
      }
    }
    if (keywords.object != nullptr) {
      for (const auto& [pattern, part] : keywords.object->pattern_properties) {
        parts["/" + std::string(pattern->source())].push_back(part);
      }
    }
  }
  return parts;
}

ShapePairs parts_of(const Shape& before, const Shape& after) {
  ShapePairs pairs;
  for (const std::string_view name : before.declared()) {
    pairs.emplace_back(before.member(name), after.member(name));
  }
  pairs.emplace_back(before.other_members(), after.other_members());
  for (std::size_t index = 0; index <= before.prefix_length(); ++index) {
    pairs.emplace_back(before.item(index), after.item(index));
  }
  auto guarded = guarded_parts(after);
  for (const auto& [guard, parts] : guarded_parts(before)) {
    pairs.emplace_back(Shape(parts), Shape(guarded[guard]));
  }
  pair_alternatives(before, after, pairs);
  return pairs;
}

std::set<const schema::Node*> branches_of(const schema::Node& holder) {
  std::set<const schema::Node*> nodes;
  for (const Shape& branch : Shape({&holder}).alternatives()) {
    nodes.insert(branch.nodes().begin(), branch.nodes().end());
  }
  return nodes;
}

/// The text of each entry of a discriminator's mapping, and of its default as "".
std::map<std::string_view, std::string_view> mapping_of(const schema::Node& holder) {
  const Value& discriminator = holder.source()["discriminator"];
  std::map<std::string_view, std::string_view> mapping;
  for (const Member& entry : discriminator["mapping"].members()) {
    mapping.emplace(entry.key, entry.value.as_string());
  }
  if (discriminator["defaultMapping"].is_string()) {
    mapping.emplace("", discriminator["defaultMapping"].as_string());
  }
  return mapping;
}

}  // namespace

// The comparer has the branches of a union, and the values that a mapping gains or loses.
std::vector<Subtype> Subtypes::pair(const schema::Node& before, const schema::Node& after) {
  const ApiSchemas::Targets& old_targets = before_.targets_of(before);
  const ApiSchemas::Targets& new_targets = after_.targets_of(after);
  const auto old_mapping = mapping_of(before);
  const auto new_mapping = mapping_of(after);
  const auto old_branches = branches_of(before);
  const auto new_branches = branches_of(after);
  std::vector<Subtype> found;
  for (const auto& [value, old] : old_targets) {
    const auto now = new_targets.find(value);
    if (now == new_targets.end()) {
      if (!old_mapping.contains(value)) {
        found.push_back({value, old, nullptr});
      }
      continue;
    }
    const bool is_same_branch = old_branches.contains(old) && new_branches.contains(now->second) &&
                                old_mapping.at(value) == new_mapping.at(value);
    if (!is_same_branch && (old != nullptr || now->second != nullptr)) {
      found.push_back({value, old, now->second});
    }
  }
  for (const auto& [value, now] : new_targets) {
    if (!old_targets.contains(value) && !new_mapping.contains(value)) {
      found.push_back({value, nullptr, now});
    }
  }
  return found;
}

Subtypes::Id Subtypes::family_of(const schema::Node& before, const schema::Node& after) {
  if (const auto known = by_holders_.find({&before, &after}); known != by_holders_.end()) {
    return known->second;
  }
  const Id id = by_holders_[{&before, &after}] = reach_.add();
  Family family{&after, {}};
  for (Subtype& subtype : pair(before, after)) {
    const bool is_paired = subtype.before != nullptr && subtype.after != nullptr;
    if (is_paired) {
      link(id, Shape({subtype.before}), Shape({subtype.after}));
    }
    if (!is_paired || !judge_.is_unchanged(*subtype.before, *subtype.after)) {
      family.changed.push_back(std::move(subtype));
    }
  }
  if (!family.changed.empty()) {
    reach_.mark(id, families_.size());
    families_.push_back(std::move(family));
  }
  return id;
}

Subtypes::Id Subtypes::meet(Shape before, Shape after) {
  const auto [entry, is_new] = by_shapes_.try_emplace({before.heads(), after.heads()});
  if (is_new) {
    entry->second = reach_.add();
    pending_.push_back({entry->second, std::move(before), std::move(after)});
  }
  return entry->second;
}

void Subtypes::link(Id from, Shape before, Shape after) {
  const auto leads_on = [this](const schema::Node* head) {
    return before_.reaches_discriminator(*head);
  };
  if (!after.heads().empty() && any_of(before.heads(), leads_on)) {
    reach_.link(from, meet(std::move(before), std::move(after)));
  }
}

void Subtypes::walk(const Open& pair) {
  const auto& [id, old, now] = pair;
  // Many references lead to one schema, whose parts need be listed only once.
  if (old.substance() != old.heads() && old.substance().size() == 1 &&
      now.substance().size() == 1 &&
      old.holder("discriminator") == Shape(old.substance()).holder("discriminator") &&
      now.holder("discriminator") == Shape(now.substance()).holder("discriminator")) {
    link(id, Shape(old.substance()), Shape(now.substance()));
    return;
  }
  for (auto& [before, after] : parts_of(old, now)) {
    link(id, std::move(before), std::move(after));
  }
  const schema::Node* old_holder = old.holder("discriminator");
  const schema::Node* new_holder = now.holder("discriminator");
  if (old_holder == nullptr || new_holder == nullptr) {
    return;
  }
  // A subtype stands only for those that extend it in turn, and not for its siblings.
  const schema::Node* old_subtype = before_.subtype_in(old, *old_holder);
  const schema::Node* new_subtype = after_.subtype_in(now, *new_holder);
  if (old_subtype == nullptr) {
    reach_.link(id, family_of(*old_holder, *new_holder));
  } else if (new_subtype != nullptr && Shape({old_holder}).alternatives().empty() &&
             Shape({new_holder}).alternatives().empty()) {
    reach_.link(id, family_of(*old_subtype, *new_subtype));
  }
}

std::vector<const Family*> Subtypes::below(const schema::Node& before, const schema::Node& after) {
  if (!before_.reaches_discriminator(before)) {
    return {};
  }
  const Id root = meet(Shape({&before}), Shape({&after}));
  while (!pending_.empty()) {
    const Open next = std::move(pending_.back());
    pending_.pop_back();
    walk(next);
  }
  reach_.close();
  return mapped(reach_.marks_from(root),
                [this](std::size_t index) -> const Family* { return &families_[index]; });
}

}  // namespace semproof::contracts
