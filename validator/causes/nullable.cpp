#include "validator/causes/nullable.h"

#include <fmt/core.h>

#include <map>

#include "validator/base/sequence.h"
#include "validator/causes/rules.h"
#include "validator/evaluate/outline.h"

namespace semproof::causes {
namespace {

bool takes_null(schema::Types types) { return (types & schema::kNullType) != 0; }

bool is_marked(const schema::Node* node) { return node->source()["nullable"].as_boolean(); }

/// In 3.0, a nullable part of an `allOf` does not make the whole nullable if another part refuses
/// null. A part that says nothing else is meant to: `allOf: [{$ref: Pet}, {nullable: true}]`.
bool means_null(const schema::Node* node, std::map<const schema::Node*, bool>& known) {
  const auto [entry, is_new] = known.emplace(node, is_marked(node));
  const schema::Keywords& keywords = node->keywords();
  if (!is_new || entry->second || !takes_null(keywords.types)) {
    return entry->second;
  }
  NodeList parts(keywords.references.begin(), keywords.references.end());
  parts.insert(parts.end(), keywords.all_of.begin(), keywords.all_of.end());
  const auto means = [&](const schema::Node* part) { return means_null(part, known); };
  const auto allows = [&](const schema::Node* part) {
    return means(part) || takes_null(evaluate::admitted_types(*part));
  };
  const auto is_only_a_mark = [](const schema::Node* part) {
    return is_marked(part) && Shape({part}).substance().empty();
  };
  entry->second = any_of(parts, is_only_a_mark) || (any_of(parts, means) && all_of(parts, allows));
  return entry->second;
}

bool says_nullable(const Shape& shape) {
  const schema::Node* const* marked = first_of(shape.nodes(), is_marked);
  if (marked == nullptr || (*marked)->dialect() != schema::Dialect::kOpenApi30) {
    return marked != nullptr;
  }
  std::map<const schema::Node*, bool> known;
  return any_of(shape.heads(), [&](const schema::Node* head) { return means_null(head, known); });
}

}  // namespace

void compare_nullable(Survey& survey, Site& site) {
  const bool was = says_nullable(site.before);
  if (takes_null(site.before.types() | site.after.types()) || was == says_nullable(site.after)) {
    return;
  }
  Finding finding =
      Survey::finding(kTypeChanged, site, {"nullable"},
                      fmt::format("{} is {} nullable", site.noun, was ? "no longer" : "now"),
                      site.noun + " nullable");
  const Direction direction = was ? kNarrowing : kWidening;
  weigh(finding, direction, breaks(direction, survey.options.role), survey.options.role);
  site.remarks.push_back(std::move(finding));
}

bool exempt_respelt_null(Survey& survey, Site& site) {
  const bool narrows = takes_null(site.before.types());
  if (!survey.is_in_api() || narrows == takes_null(site.after.types()) ||
      (narrows && survey.options.strict) || !says_nullable(narrows ? site.after : site.before)) {
    return false;
  }
  using Action = compare::Edit::Action;
  const Direction direction = narrows ? kNarrowing : kWidening;
  for (const schema::Node* head : site.before.heads()) {
    survey.exemptions->add(direction, {.action = narrows ? Action::kExclude : Action::kExtend,
                                       .schema = head,
                                       .values = survey.session.type(schema::kNullType)});
  }
  site.explained[direction] = true;
  return true;
}

}  // namespace semproof::causes
