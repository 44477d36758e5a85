// Changes that no document can witness: defaults, OpenAPI's hints, and wording.

#include <fmt/core.h>

#include <map>
#include <set>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/rules.h"
#include "validator/causes/survey.h"
#include "validator/document/writer.h"
#include "validator/evaluate/outline.h"
#include "validator/invariant/invariant.h"
#include "validator/schema/vocabulary.h"

namespace semproof::causes {
namespace {

using Names = std::set<std::string, std::less<>>;

/// The annotation as the shape has it, or else as the first of its alternatives does.
const Value* annotation(const Shape& shape, std::string_view key) {
  if (const schema::Node* holder = shape.holder(key)) {
    return holder->source().find(key);
  }
  for (const Shape& alternative : shape.alternatives()) {
    if (const schema::Node* holder = alternative.holder(key)) {
      return holder->source().find(key);
    }
  }
  return nullptr;
}

std::string shown(const Value* value) { return value == nullptr ? "none" : abbreviate(*value, 50); }

void compare_meaning(Survey& survey, const Site& site, const Rule& rule, std::string_view key,
                     bool breaking) {
  const Value* before = annotation(site.before, key);
  const Value* after = annotation(site.after, key);
  if (before == after || (before != nullptr && after != nullptr && *before == *after)) {
    return;
  }
  const auto hash = [](const Value* value) { return value == nullptr ? 0 : value->hash(); };
  Finding finding = Survey::finding(
      rule, site, {key},
      fmt::format("the {} of {} changed from {} to {}", key, site.noun, shown(before),
                  shown(after)),
      fmt::format("{} {} {}", site.noun, key, to_hex(hash_combine(hash(before), hash(after)))));
  finding.effect = Effect::kSemantic;
  finding.breaking = breaking;
  finding.level = breaking ? Level::kMajor : Level::kMinor;
  finding.severity = breaking ? Severity::kError : Severity::kNote;
  finding.before = shown(before);
  finding.after = shown(after);
  survey.remarks.push_back(std::move(finding));
}

/// Reports names that came or went, where each stands for values that no keyword enforces.
void compare_names(Survey& survey, const Site& site, const Rule& rule, std::string_view key,
                   const Names& before, const Names& after, bool additions_break) {
  for (const Direction direction : kDirections) {
    const bool narrows = direction == kNarrowing;
    for (const std::string& name : narrows ? before : after) {
      if ((narrows ? after : before).contains(name)) {
        continue;
      }
      Finding finding = Survey::finding(
          rule, site, {key},
          fmt::format("the {} of {} {} {}", key, site.noun, narrows ? "lost" : "gained", name),
          site.noun + " " + name);
      weigh(finding, direction,
            breaks(direction, survey.options.role) && (narrows || additions_break),
            survey.options.role);
      survey.remarks.push_back(std::move(finding));
    }
  }
}

Names extensible_values(const Value& list) {
  Names names;
  for (const Value& item : list.items()) {
    names.insert(abbreviate(item.is_object() ? item["value"] : item, 200));
  }
  return names;
}

/// The mapping's keys, and the name of each referenced branch that it leaves out.
Names discriminator_values(const Shape& shape, const Value& discriminator) {
  Names names;
  Names mapped_branches;
  for (const Member& entry : discriminator["mapping"].members()) {
    const std::string_view target = entry.value.as_string();
    names.insert(quote(entry.key));
    mapped_branches.emplace(target.substr(target.find_last_of("/#") + 1));
  }
  for (const Shape& alternative : shape.alternatives()) {
    const schema::Node& head = *alternative.heads().front();
    const std::string_view name = referenced_name(head);
    // A branch that fixes the property's value is compared by that, whatever it is called.
    if (!name.empty() && !mapped_branches.contains(name) &&
        !evaluate::admitted_member_values(head, discriminator["propertyName"].as_string())) {
      names.insert(quote(name));
    }
  }
  return names;
}

void compare_discriminators(Survey& survey, const Site& site) {
  const schema::Node* old_holder = site.before.holder("discriminator");
  const schema::Node* new_holder = site.after.holder("discriminator");
  if (old_holder == nullptr || new_holder == nullptr) {
    return;
  }
  const Value& before = old_holder->source()["discriminator"];
  const Value& after = new_holder->source()["discriminator"];
  if (before["propertyName"] != after["propertyName"]) {
    compare_meaning(survey, site, kDiscriminatorChanged, "discriminator", true);
  } else {
    compare_names(survey, site, kDiscriminatorChanged, "discriminator",
                  discriminator_values(site.before, before),
                  discriminator_values(site.after, after), true);
  }
}

Names component_names(const Shape& shape) {
  Names names;
  for (const Shape& alternative : shape.alternatives()) {
    names.emplace(referenced_name(*alternative.heads().front()));
  }
  names.erase("");
  return names;
}

/// Components of one shape differ by their names alone, and a client chooses among them by name.
/// So one that a request's union drops, with nothing in its place, is gone though its values stay.
void compare_components(Survey& survey, const Site& site) {
  const Names before = component_names(site.before);
  const Names after = component_names(site.after);
  if (after.empty() || !std::includes(before.begin(), before.end(), after.begin(), after.end()) ||
      site.before.alternatives().size() !=
          site.after.alternatives().size() + before.size() - after.size()) {
    return;
  }
  for (const Shape& dropped : site.before.alternatives()) {
    const std::string_view name = referenced_name(*dropped.heads().front());
    if (!name.empty() && !after.contains(name) &&
        any_of(site.after.alternatives(), [&](const Shape& kept) {
          return survey.session.same(survey.set_of(dropped), survey.set_of(kept));
        })) {
      Finding finding = Survey::finding(
          kAlternativeRemoved, site, {"anyOf", "oneOf"},
          fmt::format("{} lost the alternative `{}`, whose shape another one has", site.noun, name),
          name);
      weigh(finding, kNarrowing, true, survey.options.role);
      finding.effect = Effect::kSemantic;
      survey.remarks.push_back(std::move(finding));
    }
  }
}

/// Strictly, `nullable` beside `allOf` does nothing. But it is how a nullable reference is written.
void compare_nullable(Survey& survey, const Site& site) {
  const auto admits_null = [](const Shape& shape) {
    return (shape.types() & schema::kNullType) != 0;
  };
  const auto says_nullable = [](const Shape& shape) {
    return any_of(shape.heads(), [](const schema::Node* head) {
      return head->dialect() == schema::Dialect::kOpenApi30 &&
             head->source()["nullable"].as_boolean();
    });
  };
  const bool was = says_nullable(site.before);
  if (!admits_null(site.before) && !admits_null(site.after) && was != says_nullable(site.after)) {
    Finding finding =
        Survey::finding(kTypeChanged, site, {"nullable"},
                        fmt::format("{} is {} nullable", site.noun, was ? "no longer" : "now"),
                        site.noun + " nullable");
    const Direction direction = was ? kNarrowing : kWidening;
    weigh(finding, direction, breaks(direction, survey.options.role), survey.options.role);
    survey.remarks.push_back(std::move(finding));
  }
}

std::map<std::string_view, const Value*> wording_of(const Shape& shape) {
  constexpr std::array<std::string_view, 8> kOwnRules{
      "x-invariants", "default", "contentMediaType", "contentEncoding", "$schema",
      "$anchor",      "$defs",   "definitions"};
  std::map<std::string_view, const Value*> wording;
  for (const schema::Node* node : shape.nodes()) {
    for (const Member& member : node->source().members()) {
      if (schema::find_keyword(member.key, {node->dialect()}) == nullptr && !is_stamp(member) &&
          !holds(kOwnRules, member.key)) {
        wording.emplace(member.key, &member.value);
      }
    }
  }
  return wording;
}

void compare_wording(Survey& survey, const Site& site) {
  auto before = wording_of(site.before);
  std::vector<std::string> keys;
  std::uint64_t hash = 0;
  for (const auto& [key, value] : wording_of(site.after)) {
    const auto old = before.extract(key);
    if (!old || *old.mapped() != *value) {
      keys.emplace_back(key);
      hash = hash_combine(hash, value->hash());
    }
  }
  append(keys, mapped(before, [](const auto& entry) { return std::string(entry.first); }));
  if (keys.empty()) {
    return;
  }
  const std::string list = list_in_words(keys);
  Finding finding = Survey::finding(kAnnotationChanged, site, {keys.front()},
                                    fmt::format("the {} of {} changed", list, site.noun),
                                    fmt::format("{} {} {}", site.noun, list, to_hex(hash)));
  finding.effect = Effect::kCosmetic;
  finding.level = Level::kPatch;
  finding.before = shown(annotation(site.before, keys.front()));
  finding.after = shown(annotation(site.after, keys.front()));
  if (survey.options.view != View::kDocument && site.before.lifecycle() != site.after.lifecycle()) {
    finding.fields.set("marks", Value()
                                    .set("noun", Value::string(site.noun))
                                    .set("before", site.before.lifecycle())
                                    .set("after", site.after.lifecycle()));
  }
  survey.remarks.push_back(std::move(finding));
}

Names rules_of(const Shape& shape, std::map<std::string, std::string>& sources) {
  Names rules;
  for (const schema::Node* node : shape.nodes()) {
    if (const Value* list = node->source().find(invariant::kKeyword)) {
      for (const invariant::Invariant& each : invariant::read_invariants(
               *list, node->file(), node->location(invariant::kKeyword).pointer)) {
        rules.insert(sources.emplace(each.rule.canonical(), each.rule.source()).first->second);
      }
    }
  }
  return rules;
}

/// No rule is proven to imply another, so a changed one is both lost and gained.
void compare_invariants(Survey& survey, const Site& site) {
  std::map<std::string, std::string> sources;
  const Names before = rules_of(site.before, sources);
  const Names after = rules_of(site.after, sources);
  for (const Direction direction : kDirections) {
    const bool narrows = direction == kNarrowing;
    for (const std::string& rule : narrows ? after : before) {
      if (!(narrows ? before : after).contains(rule)) {
        Finding finding = Survey::finding(
            kInvariantChanged, site, {invariant::kKeyword},
            fmt::format("{} {} the invariant `{}`", site.noun, narrows ? "gained" : "lost", rule),
            rule);
        weigh(finding, direction, breaks(direction, survey.options.role), survey.options.role);
        survey.remarks.push_back(std::move(finding));
      }
    }
  }
}

}  // namespace

void compare_annotations(Survey& survey, const Site& site) {
  compare_invariants(survey, site);
  if (site.before.heads().empty()) {
    return;
  }
  compare_wording(survey, site);
  if (site.is_branch()) {
    return;
  }
  const Options& options = survey.options;
  const bool in_api = options.view != View::kDocument;
  compare_meaning(survey, site, kDefaultChanged, "default",
                  options.default_is_binding && site.parent == nullptr);
  for (const std::string_view key : {"contentMediaType", "contentEncoding"}) {
    compare_meaning(survey, site, kContentChanged, key, in_api);
  }
  const Value* old_list = annotation(site.before, "x-extensible-enum");
  const Value* new_list = annotation(site.after, "x-extensible-enum");
  if (old_list != nullptr && new_list != nullptr) {
    compare_names(survey, site, kExtensibleEnumChanged, "x-extensible-enum",
                  extensible_values(*old_list), extensible_values(*new_list), false);
  }
  if (in_api) {
    compare_discriminators(survey, site);
    compare_nullable(survey, site);
  }
  if (options.is_xml) {
    compare_meaning(survey, site, kContentChanged, "xml", true);
  }
  if (options.view == View::kRequest) {
    compare_components(survey, site);
  }
}

}  // namespace semproof::causes
