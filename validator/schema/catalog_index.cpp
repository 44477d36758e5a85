// Finding the languages, resources and anchors of a document.

#include <fmt/core.h>

#include <algorithm>

#include "validator/base/error.h"
#include "validator/document/writer.h"
#include "validator/schema/catalog.h"
#include "validator/schema/uri.h"

namespace semproof::schema {
namespace {

/// In YAML, `swagger: 2.0` is a number.
std::string_view api_version(const Value& root) {
  const Value& version = root[root.find("openapi") != nullptr ? "openapi" : "swagger"];
  return version.is_number() ? version.number_text() : version.as_string();
}

bool is_api(const Value& root) { return !api_version(root).empty(); }

/// An API's version settles the dialect of its schemas, whoever refers to them.
Dialect dialect_of_api(const Value& root) {
  const std::string_view version = api_version(root);
  if (version.starts_with('2') || version == "3" || version.starts_with("3.0")) {
    return Dialect::kOpenApi30;
  }
  return dialect_from_uri(root["jsonSchemaDialect"].as_string()).value_or(Dialect::k2020);
}

std::string_view identifier(const Value& schema, Dialect dialect) {
  if (dialect == Dialect::kOpenApi30) {
    return {};
  }
  return schema[dialect == Dialect::kDraft4 ? "id" : "$id"].as_string();
}

/// The identifier of a subschema, which the older drafts ignore beside `$ref`.
std::string_view nested_identifier(const Value& schema, Dialect dialect) {
  const std::string_view id = identifier(schema, dialect);
  return !id.empty() && dialect < Dialect::k2019 && schema["$ref"].is_string() ? "" : id;
}

bool may_start_resource(const Value& value) {
  const auto members = value.members();
  return std::any_of(members.begin(), members.end(), [](const Member& member) {
    const std::string_view key = member.key;
    return (key == "$id" || key == "id" || key == "$schema") && member.value.is_string();
  });
}

void declare_anchors(const Value& schema, Resource& resource) {
  const Target target{&schema, &resource};
  const Dialect dialect = resource.language.dialect;
  Resource& home = *resource.home;
  if (const auto name = split_fragment(nested_identifier(schema, dialect)).fragment;
      !name.empty()) {
    home.anchors.emplace(percent_decode(name), target);
  }
  if (dialect < Dialect::k2019) {
    return;
  }
  if (const std::string_view name = schema["$anchor"].as_string(); !name.empty()) {
    home.anchors.emplace(name, target);
  }
  if (dialect == Dialect::k2019) {
    if (&schema == home.root && schema["$recursiveAnchor"].as_boolean()) {
      home.dynamic_anchors.emplace("", target);
    }
  } else if (const std::string_view name = schema["$dynamicAnchor"].as_string(); !name.empty()) {
    home.anchors.emplace(name, target);
    home.dynamic_anchors.emplace(name, target);
  }
}

}  // namespace

Resource& Catalog::open(Source source, Dialect fallback) {
  const std::size_t number = sources_.size();
  Source& stored = sources_.emplace_back(std::move(source));
  Resource& top = resources_.emplace_back(Resource{.store = store_,
                                                   .source = &stored,
                                                   .root = stored.root,
                                                   .uri = stored.uri,
                                                   .language = {.dialect = fallback}});
  top.home = &top;
  stored.top = &top;
  // Known before its meta-schema is sought, which may be the document itself.
  by_uri_.emplace(stored.uri, &top);
  if (is_api(*stored.root)) {
    top.language.dialect = dialect_of_api(*stored.root);
    if (const std::string_view self = (*stored.root)["$self"].as_string(); !self.empty()) {
      top.uri = resolve_uri(stored.uri, split_fragment(self).resource);
      by_uri_.emplace(top.uri, &top);
    }
  } else {
    const Value& root = *stored.root;
    const auto adopt_identifier = [&] {
      top.uri =
          resolve_uri(stored.uri, split_fragment(identifier(root, top.language.dialect)).resource);
      by_uri_.emplace(top.uri, &top);
    };
    if (!dialect_from_uri(root["$schema"].as_string())) {
      adopt_identifier();
    }
    stored.indexed = true;  // An index made now would be in the wrong language.
    top.language = language_of(root, top);
    stored.indexed = false;
    all_indexed_below_ = std::min(all_indexed_below_, number);
    adopt_identifier();
  }
  stored.by_uri.emplace(top.uri, &top);
  by_root_.emplace(stored.root, &top);
  by_file_.emplace(uri_from_path(stored.file), &top);
  return top;
}

Language Catalog::language_of(const Value& schema, Resource& around) {
  const Value& declared = schema["$schema"];
  if (!declared.is_string()) {
    return around.language;
  }
  if (const auto dialect = dialect_from_uri(declared.as_string())) {
    return {.dialect = *dialect};
  }
  const std::string_view address = split_fragment(declared.as_string()).resource;
  if (without_web_scheme(address) == "json-schema.org/schema") {
    return around.language;  // It stands for no draft in particular.
  }
  const Location where{.file = around.source->file, .position = declared.position()};
  if (const Resource* meta = find_resource(&around, resolve_uri(around.uri, address), address)) {
    return language_from_meta_schema(*meta, where);
  }
  warn({Warning::Cause::kUnknownDialect, where,
        fmt::format("$schema names the unknown dialect {}; reading it as {}",
                    quote(declared.as_string()), to_string(around.language.dialect))});
  return around.language;
}

Language Catalog::language_from_meta_schema(const Resource& meta, const Location& where) {
  const Value& listed = (*meta.root)["$vocabulary"];
  if (meta.language.dialect < Dialect::k2019 || !listed.is_object()) {
    return meta.language;
  }
  Language language{.dialect = meta.language.dialect, .vocabularies = kCore};
  for (const Member& entry : listed.members()) {
    const auto vocabulary = vocabulary_from_uri(entry.key, entry.value.as_boolean());
    if (!vocabulary && entry.value.as_boolean()) {
      throw NotMeasured(
          where, fmt::format("the meta-schema requires the unknown vocabulary {}", entry.key),
          "if its keywords assert nothing, mark it false in $vocabulary");
    }
    language.vocabularies |= vocabulary.value_or(kCore);
  }
  return language;
}

Resource& Catalog::enter(Resource& around, const Value& value) {
  Source& source = *around.source;
  // Scanning a long list of definitions on each pass would take quadratic time.
  const bool may_start = value.members().size() < kLargeObject
                             ? may_start_resource(value)
                             : step(source, value, "$id") != nullptr ||
                                   step(source, value, "id") != nullptr ||
                                   step(source, value, "$schema") != nullptr;
  if (!may_start) {
    return around;
  }
  index(source);
  const auto found = source.embedded.find(&value);
  return found == source.embedded.end() ? around : *found->second;
}

void Catalog::index(Source& source) {
  if (source.indexed) {
    return;
  }
  source.indexed = true;
  if (source.top->language.dialect == Dialect::kOpenApi30) {
    return;
  }
  const std::string_view id_keyword =
      source.top->language.dialect == Dialect::kDraft4 ? "id" : "$id";
  if (source.shared != nullptr &&
      !source.shared->may_declare_identifiers(source.owner, id_keyword)) {
    return;
  }
  if (is_api(*source.root)) {
    index_api(*source.root, *source.top);
  } else {
    index_schema(*source.root, *source.top);
  }
}

void Catalog::index_api(const Value& value, Resource& around) {
  for (const Value& item : value.items()) {
    index_api(item, around);
  }
  for (const Member& member : value.members()) {
    if (member.key == "schema" || member.key == "itemSchema") {
      index_schema(member.value, around);
    } else if (member.key == "schemas") {
      for (const Member& named : member.value.members()) {
        index_schema(named.value, around);
      }
    } else if (member.key != "example" && member.key != "examples") {
      index_api(member.value, around);
    }
  }
}

void Catalog::index_schema(const Value& schema, Resource& around) {
  if (!schema.is_object()) {
    return;
  }
  const bool is_nested = &schema != around.source->root;
  Resource& resource =
      is_nested && may_start_resource(schema) ? declare_resource(schema, around) : around;
  declare_anchors(schema, resource);
  for (const Member& member : schema.members()) {
    if (!member.value.is_object() && !member.value.is_array()) {
      continue;
    }
    const KeywordEntry* entry = find_keyword(member.key, resource.language);
    if (entry != nullptr && entry->holds == Holds::kSchemas) {
      index_schema(member.value, resource);
      for (const Value& item : member.value.items()) {
        index_schema(item, resource);
      }
    } else if (entry != nullptr && entry->holds == Holds::kNamedSchemas) {
      for (const Member& named : member.value.members()) {
        index_schema(named.value, resource);
      }
    }
  }
}

Resource& Catalog::declare_resource(const Value& schema, Resource& around) {
  const Language language = language_of(schema, around);
  std::string_view id = nested_identifier(schema, around.language.dialect);
  if (id.empty()) {
    id = nested_identifier(schema, language.dialect);
  }
  const std::string_view address = split_fragment(id).resource;
  const std::string uri = address.empty() ? around.uri : resolve_uri(around.uri, address);
  if (uri == around.uri && language == around.language) {
    return around;
  }
  Resource& resource = resources_.emplace_back(Resource{
      .store = store_, .source = around.source, .root = &schema, .uri = uri, .language = language});
  resource.home = uri == around.uri ? around.home : &resource;
  around.source->embedded.emplace(&schema, &resource);
  if (resource.home == &resource) {
    Resource& first = *around.source->by_uri.emplace(uri, &resource).first->second;
    if (&first != &resource && *first.root != schema) {
      first.rival = &resource;
    }
    by_uri_.emplace(uri, &resource);
  }
  return resource;
}

}  // namespace semproof::schema
