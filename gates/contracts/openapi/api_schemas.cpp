#include "gates/contracts/openapi/api_schemas.h"

#include <algorithm>
#include <set>

#include "validator/base/sequence.h"
#include "validator/causes/shape.h"
#include "validator/document/pointer.h"

namespace semproof::contracts {
namespace {

using causes::Shape;

bool has_discriminator(const schema::Node& node) {
  return node.source()["discriminator"].is_object();
}

/// A view leaves out what is `readOnly` or `writeOnly`, and only a request's union must keep its
/// named components.
bool is_read_by_view(const schema::Node& node) {
  const auto is_mark = [](const Member& member) {
    const std::string_view key = member.key;
    return key == "readOnly" || key == "writeOnly";
  };
  const auto is_named = [](const schema::Node* branch) {
    return branch->source().find("$ref") != nullptr;
  };
  return any_of(node.source().members(), is_mark) || any_of(node.keywords().any_of, is_named) ||
         any_of(node.keywords().one_of, is_named);
}

bool lies_among(const Value& value, std::span<const Member> members) {
  const std::less_equal<> precedes;
  return !members.empty() && precedes(&members.front().value, &value) &&
         precedes(&value, &members.back().value);
}

/// Each subschema, with a schema that holds it or refers to it.
using Holders = std::vector<std::pair<const schema::Node*, const schema::Node*>>;

/// Adds the schemas, and all that lead to one of them.
void add_with_holders(causes::NodeList found, Holders& holders,
                      std::unordered_set<const schema::Node*>& into) {
  if (found.empty()) {
    return;
  }
  sort_distinct(found);
  into.insert(found.begin(), found.end());
  std::ranges::sort(holders);
  while (!found.empty()) {
    const schema::Node* part = found.back();
    found.pop_back();
    for (const auto& edge :
         std::ranges::equal_range(holders, part, {}, &Holders::value_type::first)) {
      if (into.insert(edge.second).second) {
        found.push_back(edge.second);
      }
    }
  }
}

}  // namespace

ApiSchemas::ApiSchemas(const openapi::Api& api, Describe describe)
    : describe_(std::move(describe)),
      graph_({.dialect = api.dialect, .lenient = true, .loader = api.load}),
      components_(api.schemas()) {
  for (const Member& entry : components_.get().members()) {
    names_.insert(entry.key);
  }
}

const schema::Node& ApiSchemas::read(const openapi::Part& part) {
  static const Value kAnything = Value::object();
  if (const auto known = roots_.find(part.value); known != roots_.end()) {
    return *known->second;
  }
  try {
    const schema::Node& found = part.get().is_null() ? graph_.root(kAnything, "")
                                                     : graph_.root(part.document, part.pointer);
    explore(found);
    roots_.emplace(part.value, &found);
    return found;
  } catch (const InputError& error) {
    throw describe_(error);
  }
}

bool ApiSchemas::depends_on_view(const schema::Node& node) const {
  return by_view_.contains(&node) || reaches_discriminator(node);
}

void ApiSchemas::explore(const schema::Node& root) {
  graph_.verify(root);
  Holders holders;
  causes::NodeList pending{&root};
  causes::NodeList discriminating;
  causes::NodeList by_view;
  causes::NodeList parts;
  while (!pending.empty()) {
    const schema::Node* node = pending.back();
    pending.pop_back();
    parts.clear();
    schema::append_in_place(node->keywords(), parts);
    schema::append_nested(node->keywords(), parts);
    const bool discriminates = has_discriminator(*node);
    if ((!parts.empty() || discriminates) && !explored_.insert(node).second) {
      if (discriminating_.contains(node)) {
        discriminating.push_back(node);
      }
      if (by_view_.contains(node)) {
        by_view.push_back(node);
      }
      continue;
    }
    if (lies_among(node->source(), components_.get().members())) {
      used_.insert(&node->source());
    }
    if (is_read_by_view(*node)) {
      by_view.push_back(node);
    }
    for (const schema::Node* part : parts) {
      holders.emplace_back(part, node);
    }
    append(pending, parts);
    if (!discriminates) {
      continue;
    }
    discriminating.push_back(node);
    for (const auto& [value, target] : targets_of(*node)) {
      if (target != nullptr) {
        graph_.verify(*target);
        pending.push_back(target);
      }
    }
  }
  add_with_holders(std::move(discriminating), holders, discriminating_);
  add_with_holders(std::move(by_view), holders, by_view_);
}

const schema::Node* ApiSchemas::resolve(const schema::Node& holder, std::string_view target) {
  try {
    if (names_.contains(target)) {
      return &graph_.root(components_.document, append_pointer(components_.pointer, target));
    }
    return &graph_.resolve(holder, target);
  } catch (const InputError&) {
    return nullptr;
  }
}

const ApiSchemas::Named& ApiSchemas::extending(const schema::Node& base) {
  if (!extending_) {
    extending_.emplace();
    for (const Member& entry : components_.get().members()) {
      if (entry.value.find("allOf") == nullptr && entry.value.find("$ref") == nullptr) {
        continue;
      }
      try {
        const Shape shape({resolve(base, entry.key)});
        // A component that only refers to the base is another name for it.
        const schema::Node* own = shape.holder("allOf");
        if (own == nullptr || shape.holder("discriminator") == nullptr) {
          continue;
        }
        for (const schema::Node* part : shape.nodes()) {
          if (part != own && part != shape.heads().front()) {
            (*extending_)[part].emplace_back(entry.key, shape.heads().front());
          }
        }
      } catch (const InputError&) {
        continue;  // If something uses the component, its fault is reported there.
      }
    }
  }
  return (*extending_)[&base];
}

const schema::Node* ApiSchemas::subtype_in(const Shape& shape, const schema::Node& holder) {
  const auto [entry, is_new] = subtypes_.try_emplace(&holder);
  std::unordered_set<const schema::Node*>& subtypes = entry->second;
  if (is_new) {
    const Shape base({&holder});
    for (const auto& [value, target] : targets_of(holder)) {
      subtypes.insert(target);
    }
    for (const schema::Node* node : base.nodes()) {
      subtypes.erase(node);  // A mapping may name the base itself.
    }
  }
  const auto* found =
      first_of(shape.nodes(), [&](const schema::Node* node) { return subtypes.contains(node); });
  return found == nullptr ? nullptr : *found;
}

const ApiSchemas::Targets& ApiSchemas::targets_of(const schema::Node& holder) {
  const auto [entry, is_new] = targets_.try_emplace(&holder);
  Targets& targets = entry->second;
  if (!is_new) {
    return targets;
  }
  const Value& discriminator = holder.source()["discriminator"];
  std::set<const schema::Node*> mapped_nodes;
  for (const Member& mapping : discriminator["mapping"].members()) {
    targets[mapping.key] = resolve(holder, mapping.value.as_string());
    mapped_nodes.insert(targets[mapping.key]);
  }
  if (discriminator["defaultMapping"].is_string()) {
    targets[""] = resolve(holder, discriminator["defaultMapping"].as_string());
  }
  if (!Shape({&holder}).alternatives().empty()) {
    return targets;
  }
  for (const auto& [name, node] : extending(holder)) {
    const schema::Keywords& keywords = node->keywords();
    const bool is_mapped =
        mapped_nodes.contains(node) ||
        (!keywords.references.empty() && mapped_nodes.contains(keywords.references[0]));
    if (!is_mapped) {
      targets.emplace(name, node);
    }
  }
  return targets;
}

}  // namespace semproof::contracts
