#include "gates/contracts/zod/schema_pair.h"

#include <fmt/core.h>

#include <utility>

#include "gates/contracts/zod/code_changes.h"
#include "gates/contracts/zod/rules.h"
#include "gates/contracts/zod/side.h"
#include "gates/contracts/zod/source_place.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/judge.h"
#include "validator/causes/rules.h"
#include "validator/document/pointer.h"
#include "validator/schema/graph.h"

namespace semproof::contracts::zod {
namespace {

/// {"items", "name"} for "/properties/items/items/properties/name/maxLength".
std::vector<std::string> properties_in(std::string_view pointer) {
  const std::vector<std::string> tokens =
      split_pointer(pointer).value_or(std::vector<std::string>());
  std::vector<std::string> properties;
  for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
    if (tokens[index] == "properties") {
      properties.push_back(tokens[++index]);
    }
  }
  return properties;
}

class PairJudge {
 public:
  PairJudge(const SchemaPair& pair, std::string_view source, const Options& options)
      : pair_(pair), source_(source), options_(options) {}

  [[nodiscard]] std::vector<Finding> compare(const Value& before, const Value& after,
                                             Role view) const {
    std::vector<Finding> findings;
    if (before == after) {
      return findings;
    }
    schema::Graph old_graph({.lenient = true});
    schema::Graph new_graph({.lenient = true});
    try {
      const schema::Node& was = old_graph.root(before, pair_.before->file);
      const schema::Node& is = new_graph.root(after, pair_.after->file);
      old_graph.verify(was);
      new_graph.verify(is);
      const causes::Options weighing{
          .role = view, .strict = options_.strict, .noun = ticked(pair_.after->declared)};
      findings = causes::Judge().judge(was, is, weighing).findings;
    } catch (const InputError& error) {
      return {undecided({{}, "has a JSON Schema that cannot be read: " + error.cause(), {}})};
    }
    for (Finding& finding : findings) {
      finding.location = locate(properties_in(finding.location.pointer), finding.location.pointer);
      finding.places.clear();
    }
    return findings;
  }

  [[nodiscard]] Finding undecided(const Fault& fault) const {
    Finding finding(causes::kUndecided, locate({}, ""), ticked(pair_.name) + " " + fault.cause);
    finding.severity = Severity::kWarning;
    finding.effect = Effect::kUndecided;
    finding.hint = fault.remedy;
    finding.identity = fault.cause;
    return finding;
  }

  [[nodiscard]] Finding describe(const CodeChange& change, Role view) const {
    std::vector<std::string> properties;
    for (const std::string_view step : words(change.path, ".")) {
      properties.emplace_back(step.substr(0, step.find('[')));
    }
    Finding finding(kSchemaCodeChanged, locate(properties, append_pointer("", change.path)),
                    fmt::format("at `{}{}`, {}; what that does is not measured",
                                pair_.after->declared, change.path, change.text));
    finding.effect = Effect::kUndecided;
    finding.identity = change.identity;
    if (change.reach == (view == Role::kInput ? Reach::kWidens : Reach::kNarrows)) {
      finding.severity = Severity::kNote;
    } else {
      finding.hint = "JSON Schema cannot say what code does: declare a major, or waive this";
    }
    return finding;
  }

 private:
  /// The pointer starts with the schema's name, since one file has many.
  [[nodiscard]] Location locate(const std::vector<std::string>& properties,
                                const std::string& pointer) const {
    return {pair_.after->file, place_in_source(source_, pair_.after->declared, properties),
            append_pointer("", pair_.after->declared) + pointer};
  }

  const SchemaPair& pair_;
  std::string_view source_;
  const Options& options_;
};

/// Whether the JSON Schemas already show as much as the code could hide.
bool shows_as_much(const std::vector<Finding>& findings, const CodeChange& change) {
  return any_of(findings, [&](const Finding& finding) {
    return finding.breaking ||
           (finding.effect == Effect::kWidening && change.reach != Reach::kNarrows) ||
           (finding.effect == Effect::kNarrowing && change.reach != Reach::kWidens);
  });
}

}  // namespace

void judge(SchemaPair& pair, const Survey& before, const Survey& after, std::string_view source,
           const Options& options) {
  const PairJudge judge(pair, source, options);
  const std::vector<Role> views = views_for(options.role);
  if (pair.before->descriptions.size() != views.size() ||
      pair.after->descriptions.size() != views.size()) {
    const Fault unsteady{{}, "is another schema each time that it is loaded", {}};
    pair.findings.push_back(
        {judge.undecided(pair.after->fault.value_or(pair.before->fault.value_or(unsteady)))});
    return;
  }
  for (std::size_t index = 0; index < views.size(); ++index) {
    const Description& was = pair.before->descriptions[index];
    const Description& is = pair.after->descriptions[index];
    const std::vector<Finding> shown = judge.compare(was.json_schema, is.json_schema, views[index]);
    for (const Finding& finding : shown) {
      pair.findings.push_back({finding, views[index]});
    }
    for (const CodeChange& change : code_changes(before, was.outline, after, is.outline)) {
      if (!change.only_hides || !shows_as_much(shown, change)) {
        pair.findings.push_back({judge.describe(change, views[index]), views[index]});
      }
    }
  }
}

}  // namespace semproof::contracts::zod
