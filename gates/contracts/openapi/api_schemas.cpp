#include "gates/contracts/openapi/api_schemas.h"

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

void ApiSchemas::explore(const schema::Node& root) {
  graph_.verify(root);
  std::vector<std::pair<const schema::Node*, const schema::Node*>> holders;  // Of each part.
  causes::NodeList pending{&root};
  causes::NodeList found;
  causes::NodeList parts;
  while (!pending.empty()) {
    const schema::Node* node = pending.back();
    pending.pop_back();
    if (!explored_.insert(node).second) {
      if (reaches_discriminator(*node)) {
        found.push_back(node);
      }
      continue;
    }
    used_.insert(&node->source());
    parts.clear();
    schema::append_in_place(node->keywords(), parts);
    schema::append_nested(node->keywords(), parts);
    for (const schema::Node* part : parts) {
      holders.emplace_back(part, node);
    }
    append(pending, parts);
    if (!has_discriminator(*node)) {
      continue;
    }
    discriminating_.insert(node);
    found.push_back(node);
    for (const auto& [value, target] : targets_of(*node)) {
      if (target != nullptr) {
        graph_.verify(*target);
        pending.push_back(target);
      }
    }
  }
  if (found.empty()) {
    return;
  }
  sort_distinct(found);
  const std::multimap<const schema::Node*, const schema::Node*> by_part(holders.begin(),
                                                                        holders.end());
  while (!found.empty()) {
    const auto [first, last] = by_part.equal_range(found.back());
    found.pop_back();
    for (auto at = first; at != last; ++at) {
      if (discriminating_.insert(at->second).second) {
        found.push_back(at->second);
      }
    }
  }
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
