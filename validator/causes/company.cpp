#include "validator/causes/company.h"

#include <unordered_set>

#include "validator/base/sequence.h"
#include "validator/causes/survey.h"

namespace semproof::causes {
namespace {

/// A longer list of conditions that all declare one name is a table that picks one of them by a
/// tag, and its first rows show as well as all whether two can hold together.
constexpr std::size_t kMaxGuardsPerName = 32;
constexpr std::size_t kMaxRequiredNames = 16;

bool has_parts(const schema::Node* node) {
  return node->keywords().object != nullptr || node->keywords().array != nullptr;
}

/// `true` and `false` declare nothing.
void add(const schema::Node* node, NodeList& nodes) {
  if (node != nullptr && node->source().is_object()) {
    nodes.push_back(node);
  }
}

NodeList without(NodeList nodes, const NodeList& others) {
  if (!nodes.empty()) {
    const std::unordered_set<const schema::Node*> excluded(others.begin(), others.end());
    std::erase_if(nodes, [&](const schema::Node* node) { return excluded.contains(node); });
  }
  return nodes;
}

}  // namespace

const Company::Parts& Company::parts() {
  if (parts_) {
    return *parts_;
  }
  Parts& parts = parts_.emplace();
  NodeList beside = parent_.company;
  if (const NodeList closure = parent_.before.closure();
      closure.size() > parent_.before.nodes().size()) {
    append(beside, without(closure, parent_.before.nodes()));
  }
  for (const schema::Node* node : beside) {
    if (const schema::ObjectKeywords* object = node->keywords().object) {
      for (const schema::Property& property : object->properties) {
        add(property.schema, parts.by_name[property.name]);
      }
      for (const schema::PatternProperty& entry : object->pattern_properties) {
        add(entry.schema, parts.other_members);
      }
      add(object->additional, parts.other_members);
    }
    if (const schema::ArrayKeywords* array = node->keywords().array) {
      append(parts.items, array->prefix);
      add(array->rest, parts.items);
      add(array->contains, parts.items);
    }
  }
  return parts;
}

const Company::Guards& Company::guards() {
  if (guards_) {
    return *guards_;
  }
  compare::Session& session = survey_.session;
  Guards& guards = guards_.emplace();
  const auto set_of = [&](const schema::Node* node) { return session.of(*node, survey_.view); };
  const auto index = [](Guards::ByName& by_name, const schema::Node* schema, compare::Term when) {
    for (const std::string_view name : Shape({schema}).declared()) {
      if (by_name[name].size() < kMaxGuardsPerName) {
        by_name[name].push_back({schema, when});
      }
    }
  };
  for (const schema::Node* node : parent_.before.nodes()) {
    const schema::Keywords& keywords = node->keywords();
    if (has_parts(node)) {
      guards.always.push_back(node);
    }
    if (keywords.condition != nullptr) {
      index(guards.consequences, keywords.then, set_of(keywords.condition));
      index(guards.consequences, keywords.otherwise, session.negate(set_of(keywords.condition)));
    }
    if (keywords.object != nullptr) {
      for (const schema::Dependency& dependency : keywords.object->dependencies) {
        index(guards.consequences, dependency.schema, session.member(dependency.name));
      }
    }
  }
  if (!guards.consequences.empty() || parent_.after.holder("if") != nullptr ||
      parent_.after.holder("dependentSchemas") != nullptr ||
      parent_.after.holder("dependencies") != nullptr) {
    for (const Shape& branch : parent_.before.alternatives()) {
      index(guards.branches, branch.heads().front(), set_of(branch.heads().front()));
    }
  }
  std::vector<std::string_view> required = parent_.before.required();
  required.resize(std::min(required.size(), kMaxRequiredNames));
  std::vector<compare::Term> demands =
      mapped(required, [&](std::string_view name) { return session.member(name); });
  demands.push_back(session.type(schema::kObjectType));
  guards.objects = session.all(demands);
  return guards;
}

NodeList Company::of_part(const Site& child) {
  NodeList heads = child.company;
  const auto named = parts().by_name.find(child.step.name);
  if (child.step.to == Step::To::kMember && named != parts().by_name.end()) {
    append(heads, named->second);
  }
  if (child.step.to == Step::To::kMember || child.step.to == Step::To::kSomeMember) {
    append(heads, parts().other_members);
  } else if (child.step.to != Step::To::kSomeName) {
    append(heads, parts().items);
  }
  return heads.empty() ? heads : Shape(std::move(heads)).closure();
}

NodeList Company::of_branch(const Site& child) {
  compare::Session& session = survey_.session;
  NodeList found = parent_.company;
  append(found, guards().always);
  const bool is_consequence = child.step.to == Step::To::kConsequence;
  if (!is_consequence && guards().consequences.empty()) {
    return found;
  }
  const compare::Term own = is_consequence ? child.step.when : survey_.set_of(child.before);
  const auto add_overlapping = [&](const Guards::ByName& by_name, std::string_view name) {
    const auto declaring = by_name.find(name);
    if (declaring == by_name.end()) {
      return;
    }
    for (const Guarded& other : declaring->second) {
      if (session.decide(session.all({own, other.when, guards().objects})) !=
          compare::Outcome::kEmpty) {
        append(found, Shape({other.schema}).closure());
      }
    }
  };
  for (const std::string_view name : child.after.declared()) {
    // Only a name that is new here, or one that holds further names, can be taken for new.
    const Shape member = child.after.member(name);
    if (child.before.declaration(name) == nullptr ||
        (any_of(member.closure(), has_parts) &&
         !survey_.is_unchanged(child.before.member(name), member))) {
      add_overlapping(guards().consequences, name);
      if (is_consequence) {
        add_overlapping(guards().branches, name);
      }
    }
  }
  return found;
}

NodeList Company::of(const Site& child) {
  if ((child.before.types() & child.after.types() & (schema::kObjectType | schema::kArrayType)) ==
      0) {
    return {};
  }
  NodeList found = child.is_branch() ? of_branch(child) : of_part(child);
  std::erase_if(found, [](const schema::Node* node) { return !has_parts(node); });
  if (!found.empty()) {
    found = without(std::move(found), child.before.closure());
    sort_distinct(found);
  }
  return found;
}

}  // namespace semproof::causes
