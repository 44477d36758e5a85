#include "gates/contracts/openapi/subtypes.h"

#include <set>

#include "validator/base/sequence.h"
#include "validator/document/pointer.h"
#include "validator/schema/uri.h"

namespace semproof::contracts {
namespace {

using causes::Shape;
using Targets = std::map<std::string, const schema::Node*, std::less<>>;
using ShapePairs = std::vector<std::pair<Shape, Shape>>;

openapi::Part components_of(const openapi::Api& api) {
  return api.root.at("swagger") ? api.root.at("definitions")
                                : api.root.at("components").at("schemas");
}

/// Null if it leads nowhere, which a mapping often does to no harm.
const schema::Node* resolve(const Subtypes::Source& source, const schema::Node& holder,
                            std::string_view target) {
  try {
    const openapi::Part named = components_of(source.api).at(target);
    if (named) {
      return &source.graph.root(named.document, named.pointer);
    }
    return target.starts_with('#') ? &source.graph.root(holder.document(), holder.file(),
                                                        schema::percent_decode(target.substr(1)))
                                   : &source.graph.resolve(schema::resolve_uri(
                                         schema::uri_from_path(holder.file()), target));
  } catch (const InputError&) {
    return nullptr;
  }
}

Targets targets_of(const Subtypes::Source& source, const schema::Node& holder) {
  Targets targets;
  std::set<const schema::Node*> mapped_nodes;
  for (const Member& entry : holder.source()["discriminator"]["mapping"].members()) {
    targets[entry.key] = resolve(source, holder, entry.value.as_string());
    mapped_nodes.insert(targets[entry.key]);
  }
  if (!Shape({&holder}).alternatives().empty()) {
    return targets;
  }
  const openapi::Part components = components_of(source.api);
  for (const Member& entry : components.get().members()) {
    const schema::Node* node =
        entry.value.find("allOf") != nullptr ? resolve(source, holder, entry.key) : nullptr;
    if (node != nullptr && node != &holder && !mapped_nodes.contains(node) &&
        holds(Shape({node}).nodes(), &holder)) {
      targets.emplace(entry.key, node);
    }
  }
  return targets;
}

void append_parts(const Shape& before, const Shape& after, ShapePairs& pairs) {
  for (const std::string_view name : before.declared()) {
    pairs.emplace_back(before.member(name), after.member(name));
  }
  pairs.emplace_back(before.other_members(), after.other_members());
  for (std::size_t index = 0; index <= before.prefix_length(); ++index) {
    pairs.emplace_back(before.item(index), after.item(index));
  }
  const std::vector<Shape> old_branches = before.alternatives();
  const std::vector<Shape> new_branches = after.alternatives();
  for (std::size_t index = 0; index < old_branches.size() && !new_branches.empty(); ++index) {
    const std::string_view name = causes::referenced_name(*old_branches[index].heads().front());
    const Shape* same = first_of(new_branches, [&](const Shape& branch) {
      return !name.empty() && causes::referenced_name(*branch.heads().front()) == name;
    });
    if (same != nullptr || old_branches.size() == new_branches.size()) {
      pairs.emplace_back(old_branches[index], same != nullptr ? *same : new_branches[index]);
    }
  }
}

}  // namespace

bool Subtypes::reaches_discriminator(const causes::NodeList& nodes) {
  std::vector<const schema::Node*> pending = nodes;
  std::set<const schema::Node*> seen;
  while (!pending.empty()) {
    const schema::Node* node = pending.back();
    pending.pop_back();
    if (barren_.contains(node) || !seen.insert(node).second) {
      continue;
    }
    if (node->source().find("discriminator") != nullptr) {
      return true;
    }
    schema::append_in_place(node->keywords(), pending);
    schema::append_nested(node->keywords(), pending);
  }
  barren_.insert(seen.begin(), seen.end());
  return false;
}

void Subtypes::pair(const schema::Node& before, const schema::Node& after,
                    std::vector<Subtype>& found) const {
  const Targets old_targets = targets_of(before_, before);
  const Targets new_targets = targets_of(after_, after);
  // The comparer has the branches of a union, and the values that a mapping gains or loses.
  const bool is_union = !Shape({&before}).alternatives().empty();
  const auto is_mapped = [](const schema::Node& holder, const std::string& value) {
    return holder.source()["discriminator"]["mapping"].find(value) != nullptr;
  };
  for (const auto& [value, old] : old_targets) {
    const auto now = new_targets.find(value);
    if (now == new_targets.end() ? !is_mapped(before, value)
                                 : old != nullptr && now->second != nullptr &&
                                       (!is_union || old->pointer() != now->second->pointer())) {
      found.push_back({value, old, now == new_targets.end() ? nullptr : now->second, &after});
    }
  }
  for (const auto& [value, now] : new_targets) {
    if (!old_targets.contains(value) && !is_mapped(after, value)) {
      found.push_back({value, nullptr, now, &after});
    }
  }
}

std::vector<Subtype> Subtypes::below(const schema::Node& before, const schema::Node& after) {
  std::vector<Subtype> found;
  ShapePairs pending{{Shape({&before}), Shape({&after})}};
  std::set<std::pair<causes::NodeList, causes::NodeList>> seen;
  std::set<std::pair<const schema::Node*, const schema::Node*>> paired;
  while (!pending.empty()) {
    const auto [old, now] = std::move(pending.back());
    pending.pop_back();
    if (!reaches_discriminator(old.heads()) || !seen.emplace(old.heads(), now.heads()).second) {
      continue;
    }
    append_parts(old, now, pending);
    const schema::Node* old_holder = old.holder("discriminator");
    const schema::Node* new_holder = now.holder("discriminator");
    // A schema that extends the holder is a subtype itself, and stands for no other.
    if (old_holder == nullptr || new_holder == nullptr ||
        any_of(old.substance(), [&](const schema::Node* node) { return node != old_holder; }) ||
        !paired.emplace(old_holder, new_holder).second) {
      continue;
    }
    const std::size_t known = found.size();
    pair(*old_holder, *new_holder, found);
    for (const Subtype& subtype : std::span(found).subspan(known)) {
      pending.emplace_back(Shape({subtype.before}), Shape({subtype.after}));
    }
  }
  return found;
}

}  // namespace semproof::contracts
