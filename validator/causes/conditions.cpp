// Changes to `if`, to dependencies and to `not`: demands that hold only for some values.

#include <fmt/core.h>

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

void descend(Survey& survey, Site& site, const Condition& before, const Condition& after) {
  Site inner{&site,
             {},
             site.noun,
             Shape({before.consequence}),
             Shape({after.consequence}),
             site.around_before,
             site.around_after};
  append(inner.around_before, site.before.nodes());
  append(inner.around_after, site.after.nodes());
  compare_formats(survey, inner);
  survey.visit(std::move(inner));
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
      survey.session.minus(condition.when, condition.then), Standing::kUnlessNewNames};
}

}  // namespace

void compare_conditions(Survey& survey, Site& site) {
  std::array sides{conditions_of(survey, site.before), conditions_of(survey, site.after)};
  for (const bool same_consequence : {true, false}) {
    for (Condition& before : sides[0]) {
      Condition* after = before.paired ? nullptr : first_of(sides[1], [&](const Condition& other) {
        return !other.paired && survey.session.same(before.when, other.when) &&
               (same_consequence ? survey.session.same(before.then, other.then)
                                 : before.consequence != nullptr && other.consequence != nullptr);
      });
      if (after == nullptr) {
        continue;
      }
      before.paired = after->paired = true;
      if (before.consequence != nullptr && after->consequence != nullptr) {
        descend(survey, site, before, *after);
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
