#include "gates/diff/schemas/schema_file.h"

#include <unordered_set>
#include <utility>

#include "gates/diff/schemas/rules.h"
#include "validator/document/pointer.h"

namespace semproof::diff {
namespace {

bool constrains_nothing(const schema::Keywords& keywords) {
  std::vector<const schema::Node*> applied;
  schema::append_in_place(keywords, applied);
  return applied.empty() && keywords.types == schema::kAllTypes && keywords.format.empty() &&
         keywords.constant == nullptr && keywords.enumeration == nullptr &&
         keywords.number == nullptr && keywords.string == nullptr && keywords.array == nullptr &&
         keywords.object == nullptr && keywords.opaque.empty();
}

std::vector<Definition> definitions_of(const Value& root) {
  std::vector<Definition> definitions;
  for (const std::string_view keyword : {"$defs", "definitions"}) {
    const std::string holder = append_pointer("", keyword);
    for (const Member& member : root[keyword].members()) {
      definitions.push_back({member.key, append_pointer(holder, member.key), &member});
    }
  }
  return definitions;
}

}  // namespace

SchemaFile::SchemaFile(DocumentPtr document, Side& side)
    : document_(std::move(document)),
      side_(side),
      definitions_(definitions_of(document_->root)),
      graph_(
          {.loader = [this, load = side.loader(document_->name)](const schema::Request& request) {
            refers_to_other_files_ = true;
            return load(request);
          }}) {}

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

}  // namespace semproof::diff
