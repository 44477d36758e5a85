// The keys of a schema that the comparer does not read. Most only describe, and a change to one is
// cosmetic. But some are enforced by other validators, and then nobody can say what it did.

#include <fmt/core.h>

#include <map>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/content.h"
#include "validator/causes/rules.h"
#include "validator/causes/survey.h"
#include "validator/document/writer.h"
#include "validator/schema/referents.h"
#include "validator/schema/vocabulary.h"

namespace semproof::causes {
namespace {

/// Kubernetes, draft 3, Ajv's extra keywords, and the stand-ins for what a dialect lacks.
constexpr auto kAsserting = std::to_array<std::string_view>({
    "x-kubernetes-validations",
    "x-kubernetes-list-type",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-int-or-string",
    "x-kubernetes-preserve-unknown-fields",
    "x-kubernetes-embedded-resource",
    "divisibleBy",
    "disallow",
    "extends",
    "propertyDependencies",
    "formatMinimum",
    "formatMaximum",
    "formatExclusiveMinimum",
    "formatExclusiveMaximum",
    "range",
    "exclusiveRange",
    "regexp",
    "transform",
    "uniqueItemProperties",
    "allRequired",
    "anyRequired",
    "oneRequired",
    "patternRequired",
    "prohibited",
    "deepProperties",
    "deepRequired",
    "select",
    "selectCases",
    "selectDefault",
    "instanceof",
    "typeof",
    "x-nullable",
    "x-oneOf",
    "x-anyOf",
    "x-not",
    "x-patternProperties",
    "x-discriminator-value",
    "x-ms-discriminator-value",
    "x-ms-mutability",
});

/// These are compared by rules of their own.
constexpr auto kOwnRules = std::to_array<std::string_view>(
    {"x-invariants", "default", "contentMediaType", "contentEncoding", "$schema", "$anchor",
     "$defs", "definitions"});

/// With extensions and `kOwnRules`, all that may stand beside the keywords of an API's schema.
constexpr auto kApiAnnotations = std::to_array<std::string_view>(
    {"title", "summary", "description", "markdownDescription", "$comment", "example", "examples",
     "externalDocs", "deprecated", "readOnly", "writeOnly", "nullable", "discriminator", "xml",
     "$dynamicAnchor", "$recursiveAnchor"});

bool is_sound_discriminator(const Value& value) {
  const auto is_text = [](const Member& member) { return member.value.is_string(); };
  return value.is_object() && all_of(value.members(), [&](const Member& field) {
           if (field.key == "mapping") {
             return field.value.is_object() && all_of(field.value.members(), is_text);
           }
           return field.key.starts_with("x-") ||
                  (is_text(field) &&
                   (field.key == "propertyName" || field.key == "defaultMapping"));
         });
}

bool is_unread(const schema::Node& node, const Member& member, bool in_api) {
  const std::string& key = member.key;
  if (in_api && (key == "contentSchema" ||
                 (key == "discriminator" && !is_sound_discriminator(member.value)) ||
                 (key == "$schema" && !schema::dialect_from_uri(member.value.as_string())))) {
    return true;
  }
  if (schema::find_keyword(key, {node.dialect()}) != nullptr || is_stamp(member) ||
      holds(kOwnRules, key)) {
    return false;
  }
  return asserts_elsewhere(key) ||
         (in_api && !key.starts_with("x-") && !holds(kApiAnnotations, key));
}

/// For each such key, a hash of all its values.
std::map<std::string_view, std::uint64_t> unread_keywords(const Shape& shape, bool in_api) {
  std::map<std::string_view, std::uint64_t> found;
  const auto collect = [&](const NodeList& nodes) {
    for (const schema::Node* node : nodes) {
      for (const Member& member : node->source().members()) {
        if (is_unread(*node, member, in_api)) {
          found[member.key] += member.value.hash();
          if (member.key == "contentSchema") {
            found[member.key] += schema::hash_of_referents(*node, member.value);
          }
        }
      }
    }
  };
  collect(shape.nodes());
  // The walk does not enter a schema that only tests.
  for (const schema::Node* node : shape.nodes()) {
    for (const schema::Node* test : {node->keywords().negated, node->keywords().condition}) {
      if (test != nullptr) {
        collect(Shape({test}).closure());
      }
    }
  }
  return found;
}

std::map<std::string_view, const Value*> wording_of(const Shape& shape, bool in_api) {
  std::map<std::string_view, const Value*> wording;
  for (const schema::Node* node : shape.nodes()) {
    for (const Member& member : node->source().members()) {
      if (schema::find_keyword(member.key, {node->dialect()}) == nullptr && !is_stamp(member) &&
          !holds(kOwnRules, member.key) && !is_unread(*node, member, in_api)) {
        wording.emplace(member.key, &member.value);
      }
    }
  }
  return wording;
}

std::string shown(const Shape& shape, std::string_view key) {
  const Value* value = annotation(shape, key);
  return value == nullptr ? "none" : abbreviate(*value, 50);
}

}  // namespace

bool asserts_elsewhere(std::string_view key) { return holds(kAsserting, key); }

void compare_unread_keywords(Survey& survey, Site& site) {
  const auto before = unread_keywords(site.before, survey.is_in_api());
  const auto after = unread_keywords(site.after, survey.is_in_api());
  const auto report = [&](std::string_view key, std::string_view what) {
    Finding finding = Survey::finding(
        kKeywordUnread, site, {key},
        fmt::format("{} {} `{}`, which semproof does not read, and others may enforce", site.noun,
                    what, key),
        fmt::format("{} {}", site.noun, key));
    finding.effect = Effect::kUndecided;
    finding.before = shown(site.before, key);
    finding.after = shown(site.after, key);
    site.remarks.push_back(std::move(finding));
  };
  for (const auto& [key, hash] : after) {
    if (const auto old = before.find(key); old == before.end() || old->second != hash) {
      report(key, old == before.end() ? "gained" : "has another");
    }
  }
  for (const auto& [key, hash] : before) {
    if (!after.contains(key)) {
      report(key, "lost");
    }
  }
}

void compare_wording(Survey& survey, Site& site) {
  auto before = wording_of(site.before, survey.is_in_api());
  std::vector<std::string> keys;
  std::uint64_t hash = 0;
  for (const auto& [key, value] : wording_of(site.after, survey.is_in_api())) {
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
  finding.before = shown(site.before, keys.front());
  finding.after = shown(site.after, keys.front());
  if (survey.is_in_api() && site.before.lifecycle() != site.after.lifecycle()) {
    finding.fields.set("marks", Value()
                                    .set("noun", Value::string(site.noun))
                                    .set("before", site.before.lifecycle())
                                    .set("after", site.after.lifecycle()));
  }
  site.remarks.push_back(std::move(finding));
}

}  // namespace semproof::causes
