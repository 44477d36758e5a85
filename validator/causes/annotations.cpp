// Changes that no document can witness: defaults, invariants and OpenAPI's hints.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/content.h"
#include "validator/causes/nullable.h"
#include "validator/causes/rules.h"
#include "validator/causes/survey.h"
#include "validator/document/writer.h"
#include "validator/evaluate/outline.h"
#include "validator/invariant/invariant.h"

namespace semproof::causes {
namespace {

using Names = std::set<std::string, std::less<>>;

std::string shown(const Value* value) { return value == nullptr ? "none" : abbreviate(*value, 50); }

void compare_meaning(Site& site, const Rule& rule, std::string_view key, bool breaking) {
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
  // The union may have taken this branch's annotation for its own.
  if (site.is_branch() && any_of(site.parent->remarks, [&](const Finding& remark) {
        return remark.identity == finding.identity;
      })) {
    return;
  }
  finding.effect = Effect::kSemantic;
  finding.breaking = breaking;
  finding.level = breaking ? Level::kMajor : Level::kMinor;
  finding.severity = breaking ? Severity::kError : Severity::kNote;
  finding.before = shown(before);
  finding.after = shown(after);
  site.remarks.push_back(std::move(finding));
}

/// Reports names that came or went, where each stands for values that no keyword enforces.
void compare_names(Survey& survey, Site& site, const Rule& rule, std::string_view key,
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
      site.remarks.push_back(std::move(finding));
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
  if (const std::string_view target = discriminator["defaultMapping"].as_string();
      !target.empty()) {
    names.emplace("its default");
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

void compare_discriminators(Survey& survey, Site& site) {
  const schema::Node* old_holder = site.before.holder("discriminator");
  const schema::Node* new_holder = site.after.holder("discriminator");
  if (old_holder == nullptr || new_holder == nullptr) {
    // One that only moved between a union and the base of its branches selects as it did.
    if (site.before.selector() != site.after.selector()) {
      compare_meaning(site, kDiscriminatorChanged, "discriminator", false);
    }
    return;
  }
  const Value& before = old_holder->source()["discriminator"];
  const Value& after = new_holder->source()["discriminator"];
  if (before["propertyName"] != after["propertyName"]) {
    compare_meaning(site, kDiscriminatorChanged, "discriminator", true);
  } else {
    const Names old_values = discriminator_values(site.before, before);
    const Names values = discriminator_values(site.after, after);
    compare_names(survey, site, kDiscriminatorChanged, "discriminator", old_values, values,
                  !survey.tolerates() || !std::ranges::includes(values, old_values));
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
void compare_components(Survey& survey, Site& site) {
  const Names before = component_names(site.before);
  const Names after = component_names(site.after);
  if (after.empty() || !std::includes(before.begin(), before.end(), after.begin(), after.end()) ||
      site.before.alternatives().size() !=
          site.after.alternatives().size() + before.size() - after.size()) {
    return;
  }
  if (before.size() == after.size()) {
    return;
  }
  std::set<std::uint32_t> kept;
  for (const Shape& alternative : site.after.alternatives()) {
    kept.insert(survey.session.key(survey.set_of(alternative)));
  }
  for (const Shape& dropped : site.before.alternatives()) {
    const std::string_view name = referenced_name(*dropped.heads().front());
    if (!name.empty() && !after.contains(name) &&
        kept.contains(survey.session.key(survey.set_of(dropped)))) {
      Finding finding = Survey::finding(
          kAlternativeRemoved, site, {"anyOf", "oneOf"},
          fmt::format("{} lost the alternative `{}`, whose shape another one has", site.noun, name),
          name);
      weigh(finding, kNarrowing, true, survey.options.role);
      finding.effect = Effect::kSemantic;
      site.remarks.push_back(std::move(finding));
    }
  }
}

/// An `xml` object without what is the default, and in the words of OpenAPI 3.2.
Value plain_xml(const Shape& shape) {
  const Value* written = annotation(shape, "xml");
  Value xml = written == nullptr ? Value::object() : *written;
  const bool is_array = (shape.types() & ~schema::kNullType) == schema::kArrayType;
  if (xml["attribute"].as_boolean() || (is_array && xml["wrapped"].as_boolean())) {
    xml.set("nodeType", text_value(xml["attribute"].as_boolean() ? "attribute" : "element"));
  }
  xml.erase("attribute");
  xml.erase("wrapped");
  if (xml["nodeType"].as_string() == (is_array ? "none" : "element")) {
    xml.erase("nodeType");
  }
  return xml;
}

void compare_extensible_enums(Survey& survey, Site& site) {
  constexpr std::string_view kKey = "x-extensible-enum";
  const Value* old_list = annotation(site.before, kKey);
  const Value* new_list = annotation(site.after, kKey);
  if (old_list != nullptr && new_list != nullptr) {
    compare_names(survey, site, kExtensibleEnumChanged, kKey, extensible_values(*old_list),
                  extensible_values(*new_list), false);
  } else if (survey.is_in_api()) {
    compare_meaning(site, kExtensibleEnumChanged, kKey, false);
  }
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
void compare_invariants(Survey& survey, Site& site) {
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
        site.remarks.push_back(std::move(finding));
      }
    }
  }
}

}  // namespace

void compare_annotations(Survey& survey, Site& site) {
  compare_invariants(survey, site);
  compare_unread_keywords(survey, site);
  if (site.before.heads().empty()) {
    return;
  }
  compare_wording(survey, site);
  const Options& options = survey.options;
  const bool in_api = survey.is_in_api();
  // What follows looks into a union's branches itself, but only until one of them answers.
  if (site.is_branch() &&
      (!in_api || site.parent->before.is_bare_union() != site.parent->after.is_bare_union())) {
    return;
  }
  compare_meaning(site, kDefaultChanged, "default",
                  options.default_is_binding && site.parent == nullptr);
  if (!in_api || !is_same_content_respelt(site.before, site.after)) {
    compare_meaning(site, kContentChanged, "contentMediaType", in_api);
    compare_meaning(site, kContentChanged, "contentEncoding", in_api);
  }
  compare_extensible_enums(survey, site);
  if (in_api) {
    compare_discriminators(survey, site);
    compare_nullable(survey, site);
  }
  if (options.is_xml && plain_xml(site.before) != plain_xml(site.after)) {
    compare_meaning(site, kContentChanged, "xml", true);
  }
  if (options.view == View::kRequest) {
    compare_components(survey, site);
  }
}

}  // namespace semproof::causes
