// Changes to `if`, to dependencies and to `not`: demands that hold only for some values.

#include <fmt/core.h>

#include <map>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/causes/rules.h"
#include "validator/causes/survey.h"
#include "validator/document/writer.h"

namespace semproof::causes {
namespace {

using compare::Term;

/// Where `when` holds, so must `then`.
struct Condition {
  Term when;
  Term then;
  const schema::Node* consequence = nullptr;  ///< If `then` is a subschema.
  const schema::Node* holder = nullptr;
  std::string_view keyword;
  std::string words;
  bool paired = false;
};

void append_dependencies(Survey& survey, const schema::Node* node, std::vector<Condition>& found) {
  compare::Session& session = survey.session;
  const auto keyword = [node](std::string_view modern) {
    return node->source().find(modern) != nullptr ? modern : "dependencies";
  };
  for (const schema::Dependency& entry : node->keywords().object->dependencies) {
    const Term present = session.member(entry.name);
    for (const std::string_view name : entry.required) {
      found.push_back({present, session.member(name), nullptr, node, keyword("dependentRequired"),
                       fmt::format("that `{}` requires `{}`", entry.name, name)});
    }
    if (entry.schema != nullptr) {
      found.push_back({present, session.of(*entry.schema, survey.view), entry.schema, node,
                       keyword("dependentSchemas"),
                       fmt::format("for objects with `{}`", entry.name)});
    }
  }
}

std::vector<Condition> conditions_of(Survey& survey, const Shape& shape) {
  compare::Session& session = survey.session;
  const auto set_of = [&](const schema::Node* node) { return session.of(*node, survey.view); };
  std::vector<Condition> found;
  for (const schema::Node* node : shape.nodes()) {
    const schema::Keywords& keywords = node->keywords();
    if (keywords.then != nullptr) {
      found.push_back({set_of(keywords.condition), set_of(keywords.then), keywords.then, node,
                       "then", "for values like " + abbreviate(keywords.condition->source(), 70)});
    }
    if (keywords.otherwise != nullptr) {
      found.push_back({session.negate(set_of(keywords.condition)), set_of(keywords.otherwise),
                       keywords.otherwise, node, "else",
                       "for values unlike " + abbreviate(keywords.condition->source(), 70)});
    }
    if (keywords.negated != nullptr) {
      found.push_back({set_of(keywords.negated), session.nothing(), nullptr, node, "not",
                       "against " + abbreviate(keywords.negated->source(), 70)});
    }
    if (keywords.object != nullptr) {
      append_dependencies(survey, node, found);
    }
  }
  return found;
}

/// Equal for two conditions that are to be paired.
std::pair<std::uint32_t, std::uint32_t> key_of(compare::Session& session,
                                               const Condition& condition, bool by_consequence) {
  return {session.key(condition.when), by_consequence ? session.key(condition.then) : 0};
}

void report(Survey& survey, Site& site, Direction direction, const Condition& condition) {
  const bool narrows = direction == kNarrowing;
  Finding finding = Survey::finding(
      kConditionChanged, site, {},
      fmt::format("{} {} rule {}", site.noun, narrows ? "has a new" : "lost its", condition.words),
      condition.words + to_hex(condition.holder->source()[condition.keyword].hash()));
  if (narrows) {
    finding.location = condition.holder->location(condition.keyword);
  }
  survey.suspect(site, std::move(finding)).claims[direction] = {
      survey.session.minus(condition.when, condition.then), Standing::kUnlessExempt};
}

}  // namespace

void compare_conditions(Survey& survey, Site& site) {
  std::array sides{conditions_of(survey, site.before), conditions_of(survey, site.after)};
  if (sides[0].empty() && sides[1].empty()) {
    return;
  }
  site.is_wide = site.is_wide || std::max(sides[0].size(), sides[1].size()) >= kWideSite;
  const NodeList around_before = with_objects(site.around_before, site.before.nodes());
  const NodeList around_after = with_objects(site.around_after, site.after.nodes());
  for (const bool same_consequence : {true, false}) {
    const auto is_open = [&](const Condition& condition) {
      return !condition.paired && (same_consequence || condition.consequence != nullptr);
    };
    std::multimap<std::pair<std::uint32_t, std::uint32_t>, Condition*> open;
    for (Condition& after : sides[1]) {
      if (is_open(after)) {
        open.emplace(key_of(survey.session, after, same_consequence), &after);
      }
    }
    for (Condition& before : sides[0]) {
      const auto key = key_of(survey.session, before, same_consequence);
      const auto first = open.lower_bound(key);
      if (!is_open(before) || first == open.end() || first->first != key) {
        continue;
      }
      Condition& after = *open.extract(first).mapped();
      before.paired = after.paired = true;
      if (before.consequence != nullptr && after.consequence != nullptr) {
        survey.visit({.parent = &site,
                      .step = {.to = Step::To::kConsequence, .when = before.when},
                      .noun = site.noun,
                      .before = Shape({before.consequence}),
                      .after = Shape({after.consequence}),
                      .around_before = around_before,
                      .around_after = around_after,
                      .selector = site.selector});
      }
    }
  }
  for (const Direction direction : kDirections) {
    for (const Condition& condition : sides.at(direction == kNarrowing ? 1 : 0)) {
      if (!condition.paired) {
        report(survey, site, direction, condition);
      }
    }
  }
}

}  // namespace semproof::causes
