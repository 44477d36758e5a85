#include "gates/contracts/openapi/components.h"

#include <fmt/core.h>

#include <array>
#include <map>

#include "gates/contracts/openapi/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

using openapi::Api;
using openapi::Part;

/// All but `examples`, which are annotations.
constexpr auto kSections = std::to_array<std::string_view>(
    {"schemas", "responses", "parameters", "requestBodies", "headers", "securitySchemes", "links",
     "callbacks", "pathItems", "mediaTypes"});

/// One entry of `components` on both sides; absent where a side lacks it.
struct Component {
  std::string_view section;
  std::string name;
  Part before{};
  Part after{};

  [[nodiscard]] std::string title() const { return fmt::format("components/{}/{}", section, name); }
};

std::vector<Component> pair_components(const Api& before, const Api& after) {
  std::vector<Component> components;
  for (const std::string_view section : kSections) {
    std::map<std::string_view, Component> by_name;
    for (const Api* api : {&before, &after}) {
      const Part entries =
          section == "schemas" ? api->schemas() : api->root.at("components").at(section);
      for (const Member& entry : entries.get().members()) {
        Component& component =
            by_name.try_emplace(entry.key, Component{section, entry.key}).first->second;
        (api == &before ? component.before : component.after) = entries.at(entry);
      }
    }
    for (auto& [name, component] : by_name) {
      components.push_back(std::move(component));
    }
  }
  return components;
}

bool is_used(const Component& component, const Part& entry, const Api& api,
             const ApiSchemas& schemas) {
  if (component.section == "securitySchemes") {
    return api.schemes.contains(component.name);
  }
  // Swagger's conversion leaves a null for what it has copied into an operation.
  return entry && (schemas.uses(entry.get()) || api.references->reached(entry.get()) ||
                   (api.is_swagger() && entry.get().is_null()));
}

std::vector<Finding> compare_schema(const Component& component, ApiJudges& judges, Role role) {
  const schema::Node& before = judges.payloads.before.read(component.before);
  const schema::Node& after = judges.payloads.after.read(component.after);
  std::vector<Finding> findings;
  for (const bool is_input : {true, false}) {
    if (role != Role::kBoth && is_input != (role == Role::kInput)) {
      continue;
    }
    const Carriage carriage{judges.weighing({.noun = ticked(component.name)}, is_input)};
    std::vector<Finding> found = judges.payloads.judge(before, after, carriage);
    judges.hint_at_tolerance(found, is_input);
    for (Finding& finding : found) {
      finding.identity += is_input ? " in" : " out";
      finding.message = component.title() + ": " + finding.message;
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

std::vector<Finding> compare(const Component& component, ApiJudges& judges, Role role) {
  if (component.section == "schemas") {
    return compare_schema(component, judges, role);
  }
  const auto read = [&](Api& api, const Part& entry) {
    return openapi::read_component(api, component.section, entry, component.name);
  };
  const openapi::Operations before = read(judges.before, component.before);
  const openapi::Operations after = read(judges.after, component.after);
  std::vector<Finding> findings;
  for (const OperationPair& pair : pair_operations(before, after)) {
    append(findings, compare_operation(pair, judges));
  }
  return findings;
}

bool means_the_same(const Component& component, ApiJudges& judges) {
  try {
    return all_of(compare(component, judges, Role::kBoth),
                  [](const Finding& finding) { return finding.effect == Effect::kCosmetic; });
  } catch (const InputError&) {
    return false;  // Nothing uses it, so its fault stops nothing.
  }
}

}  // namespace

std::vector<ComponentChange> compare_offered_components(ApiJudges& judges) {
  std::vector<ComponentChange> changes;
  for (const Component& component : pair_components(judges.before, judges.after)) {
    ComponentChange change{component.title(), {}};
    if (component.before && component.after) {
      change.findings = compare(component, judges, judges.options.role);
    } else if (component.before) {
      change.findings = {change_finding(kComponentRemoved, component.before.location(),
                                        change.name + " was removed", Effect::kNarrowing,
                                        Level::kMajor)};
    } else if (judges.after.operations.empty()) {
      if (component.section == "schemas") {
        judges.payloads.after.read(component.after);
      }
      change.findings = {change_finding(kComponentAdded, component.after.location(),
                                        change.name + " was added", Effect::kWidening,
                                        Level::kMinor)};
    } else {
      continue;
    }
    changes.push_back(std::move(change));
  }
  return changes;
}

std::vector<Finding> compare_unused_components(ApiJudges& judges) {
  // Comparing one makes it count as used, so all are picked first.
  std::vector<Component> unused = pair_components(judges.before, judges.after);
  std::erase_if(unused, [&](const Component& each) {
    return is_used(each, each.before, judges.before, judges.payloads.before) ||
           is_used(each, each.after, judges.after, judges.payloads.after) ||
           (each.before && each.after && each.before.get() == each.after.get());
  });
  std::vector<Finding> findings;
  for (const Component& component : unused) {
    if (component.before && component.after && means_the_same(component, judges)) {
      continue;
    }
    std::string_view what = component.before ? "changed" : "was added";
    what = component.after ? what : "was removed";
    Finding finding = change_finding(
        kUnusedComponentChanged, (component.after ? component.after : component.before).location(),
        fmt::format("{}, which no operation uses, {}", component.title(), what),
        component.before ? Effect::kSemantic : Effect::kWidening, Level::kMinor);
    finding.identity = component.title();
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace semproof::contracts
