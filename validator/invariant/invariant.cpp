#include "validator/invariant/invariant.h"

#include <fmt/core.h>

#include "validator/base/error.h"
#include "validator/document/pointer.h"
#include "validator/evaluate/annotations.h"
#include "validator/evaluate/conformance.h"

namespace semproof::invariant {
namespace {

const Rule kInvariantViolated{{
    .id = "invariant-violated",
    .gate = "validate",
    .summary = "A rule across fields does not hold",
    .explanation = "The rule comes from a schema's `x-invariants` or from semproof.yaml, and the "
                   "message shows the values that it read. A rule that reads a missing field fails "
                   "too; guard such a field with `has`.",
}};

}  // namespace

std::vector<Invariant> read_invariants(const Value& list, std::string_view file,
                                       std::string_view pointer) {
  require_conforms(list, file, "invariants.schema.json", pointer);
  std::vector<Invariant> invariants;
  for (const Value& entry : list.items()) {
    const Location where{std::string(file), entry["rule"].position(),
                         append_pointer(pointer, invariants.size()) + "/rule"};
    try {
      invariants.push_back({Expression(std::string(entry["rule"].as_string())),
                            std::string(entry["message"].as_string()), where});
    } catch (const InputError& error) {
      throw InputError(where, error.cause(), error.remedy());
    }
  }
  return invariants;
}

std::optional<Finding> check(const Invariant& invariant, const Bindings& bindings, Location where) {
  const Result result = invariant.rule.evaluate(bindings);
  if (result.outcome == Result::Outcome::kHolds) {
    return std::nullopt;
  }
  const std::string& source = invariant.rule.source();
  const std::string claim =
      invariant.message.empty() ? fmt::format("`{}` does not hold", source) : invariant.message;
  Finding finding(kInvariantViolated, std::move(where),
                  result.detail.empty() ? claim : claim + ": " + result.detail);
  finding.identity = source;
  if (result.outcome == Result::Outcome::kNotMeasured) {
    finding.message = fmt::format("`{}` cannot be evaluated: {}", source, result.detail);
    finding.effect = Effect::kUndecided;
    finding.severity = Severity::kWarning;
  }
  return finding;
}

SchemaInvariants::SchemaInvariants(const schema::Node& root) : root_(&root) {
  for (const schema::Node* node : schema::reachable_from(root)) {
    if (const Value* list = node->source().find(kKeyword)) {
      by_list_.emplace(list,
                       read_invariants(*list, node->file(), node->location(kKeyword).pointer));
    }
  }
}

std::vector<Finding> SchemaInvariants::check(const Bindings& bindings,
                                             const std::string& file) const {
  std::vector<Finding> findings;
  if (empty()) {
    return findings;
  }
  for (const evaluate::Annotation& found :
       evaluate::collect_annotations(*root_, *bindings.self, kKeyword).annotations) {
    for (const Invariant& invariant : by_list_.at(found.value)) {
      if (std::optional<Finding> finding =
              invariant::check(invariant, {found.instance, bindings.request, bindings.status},
                               {file, found.instance->position(), found.pointer})) {
        findings.push_back(*std::move(finding));
      }
    }
  }
  return findings;
}

}  // namespace semproof::invariant
