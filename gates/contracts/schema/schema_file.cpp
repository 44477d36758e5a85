#include "gates/contracts/schema/schema_file.h"

#include <array>
#include <unordered_set>
#include <utility>

#include "gates/contracts/schema/rules.h"
#include "validator/base/sequence.h"
#include "validator/document/pointer.h"
#include "validator/schema/vocabulary.h"

namespace semproof::contracts {
namespace {

bool constrains_nothing(const schema::Keywords& keywords) {
  std::vector<const schema::Node*> applied;
  schema::append_in_place(keywords, applied);
  return applied.empty() && keywords.types == schema::kAllTypes && keywords.format.empty() &&
         keywords.constant == nullptr && keywords.enumeration == nullptr &&
         keywords.number == nullptr && keywords.string == nullptr && keywords.array == nullptr &&
         keywords.object == nullptr && keywords.opaque.empty();
}

bool holds_definitions(const Member& member) {
  return member.key == "$defs" || member.key == "definitions";
}

/// An object that has no keyword, and only names schemas: `"v1": {"User": {...}}`.
bool is_group(const Value& value) {
  return !value.members().empty() && all_of(value.members(), [](const Member& member) {
    return member.value.is_object() && !holds_definitions(member) &&
           !member.key.starts_with("x-") &&
           !holds(std::array<std::string_view, 5>{"default", "example", "discriminator", "xml",
                                                  "externalDocs"},
                  member.key) &&
           schema::find_keyword(member.key, {schema::Dialect::k2020}) == nullptr &&
           schema::find_keyword(member.key, {schema::Dialect::kDraft7}) == nullptr;
  });
}

void append_definitions(const Value& holder, const std::string& pointer, const std::string& prefix,
                        std::vector<Definition>& found) {
  for (const Member& member : holder.members()) {
    const Definition definition{prefix + member.key, append_pointer(pointer, member.key), &member};
    if (is_group(member.value)) {
      append_definitions(member.value, definition.pointer, definition.name + "/", found);
      continue;
    }
    found.push_back(definition);
    const bool constrains = any_of(member.value.members(), [](const Member& inner) {
      return !holds_definitions(inner) && !inner.key.starts_with('$') &&
             schema::find_keyword(inner.key, {schema::Dialect::k2020}) != nullptr;
    });
    for (const Member& inner : member.value.members()) {
      if (holds_definitions(inner) && !constrains && member.value.find("$ref") == nullptr) {
        append_definitions(inner.value, append_pointer(definition.pointer, inner.key),
                           definition.name + "/", found);
      }
    }
  }
}

std::vector<Definition> definitions_of(const Value& root) {
  std::vector<Definition> definitions;
  for (const std::string_view keyword : {"$defs", "definitions"}) {
    append_definitions(root[keyword], append_pointer("", keyword), "", definitions);
  }
  return definitions;
}

}  // namespace

SchemaFile::SchemaFile(DocumentPtr document, Source& side, schema::SharedIndex& shared)
    : document_(std::move(document)),
      side_(side),
      definitions_(definitions_of(document_->root)),
      graph_({.loader =
                  [this, load = side.loader(document_->name)](const schema::Request& request) {
                    refers_to_other_files_ = true;
                    return load(request);
                  },
              .shared = &shared}) {}

bool SchemaFile::is_bundle() {
  const Value& root = document_->root;
  return (root["$defs"].is_object() || root["definitions"].is_object()) &&
         constrains_nothing(verified("").keywords());
}

const schema::Node& SchemaFile::verified(std::string_view pointer) {
  try {
    const schema::Node& node = graph_.root(document_, pointer);
    graph_.verify(node);
    return node;
  } catch (const InputError& error) {
    throw side_.described(error);
  }
}

std::vector<const Definition*> SchemaFile::unused_definitions() {
  std::vector<const Definition*> unused;
  if (definitions_.empty()) {
    return unused;
  }
  std::unordered_set<const Value*> reached;
  for (const schema::Node* node : schema::reachable_from(verified(""))) {
    reached.insert(&node->source());
  }
  for (const Definition& definition : definitions_) {
    if (!reached.contains(&definition.member->value)) {
      unused.push_back(&definition);
    }
  }
  return unused;
}

Finding warning_finding(const schema::Warning& warning, std::string subject) {
  Finding finding(kContractWarning, warning.location, warning.message);
  finding.identity = warning.message;
  finding.subject = std::move(subject);
  return finding;
}

}  // namespace semproof::contracts
