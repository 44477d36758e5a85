#include "gates/sources/schema_set.h"

#include <fmt/core.h>

#include <cstring>

#include "gates/sources/api_component.h"
#include "gates/sources/remote.h"
#include "gates/sources/rules.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/document/encoding.h"
#include "validator/document/reader.h"
#include "validator/evaluate/conformance.h"
#include "validator/schema/meta_schemas.h"
#include "validator/schema/uri.h"

namespace semproof::sources {
namespace {

constexpr const char* kSupplyIt =
    "name a folder that holds it with --resolve, or allow the network with --fetch";

bool is_web_address(std::string_view uri) { return schema::without_web_scheme(uri) != uri; }

std::string_view id_of(const Document& document) {
  const Value& id = document.root[document.root["$id"].is_string() ? "$id" : "id"];
  return schema::split_fragment(id.as_string()).resource;
}

}  // namespace

SchemaSet::SchemaSet(SchemaSources sources) : sources_(std::move(sources)) {
  roots_.add_with_repository(".");
  for (const std::string& folder : sources_.allowed_paths) {
    roots_.add(folder);
  }
  for (const std::string& entry : sources_.resolve) {
    const std::size_t equals = is_folder(entry) ? std::string::npos : entry.rfind('=');
    const std::string folder = entry.substr(equals + 1);
    if (!is_folder(folder)) {
      throw InputError({folder}, "there is no such folder", "--resolve takes DIR or URI=DIR");
    }
    roots_.add(folder);
    if (equals == std::string::npos) {
      searched_folders_.push_back(folder);
    } else {
      prefixes_.emplace_back(entry.substr(0, equals), folder);
    }
  }
  // The longest prefix wins.
  std::sort(prefixes_.rbegin(), prefixes_.rend());
}

const LoadedSchema& SchemaSet::get(const std::string& reference, const std::string& referrer) {
  std::string name =
      reference.starts_with("file://") ? schema::percent_decode(reference.substr(7)) : reference;
  const std::scoped_lock lock(mutex_);
  if (schema::scheme_of(name).empty() && !referrer.empty()) {
    name = normalise_path(join_path(parent_path(referrer), name));
    roots_.require(std::string(schema::split_fragment(name).resource), referrer);
  }
  if (!loaded_.contains(name)) {
    if (schema::scheme_of(name).empty() && referrer.empty()) {
      roots_.add_with_repository(parent_path(schema::split_fragment(name).resource));
    }
    loaded_.emplace(name, load(name));
  }
  return *loaded_.at(name);
}

const LoadedSchema& SchemaSet::get(Document document) {
  const std::string name = document.name;
  documents_[name] = std::make_shared<const Document>(std::move(document));
  return get(name);
}

std::unique_ptr<LoadedSchema> SchemaSet::load(const std::string& reference) {
  auto loaded = std::make_unique<LoadedSchema>(LoadedSchema{
      schema::Graph({.dialect = sources_.dialect,
                     .loader = [this](const schema::Request& request) { return find(request); }})});
  const auto [resource, fragment] =
      is_file(reference) ? schema::SplitUri{reference, {}} : schema::split_fragment(reference);
  const std::string place(resource);
  if (is_file(place) || schema::scheme_of(place).empty()) {
    const DocumentPtr document = open(place);
    const bool is_anchor = !fragment.empty() && !fragment.starts_with('/');
    loaded->root = &loaded->graph.root(document, is_anchor ? "" : schema::percent_decode(fragment));
    if (is_anchor) {
      loaded->root = &loaded->graph.resolve(loaded->root->uri() + std::string(fragment));
    }
  } else if (schema::standard_meta_schema(place) || find({place, {}})) {
    loaded->root = &loaded->graph.resolve(reference);
  } else {
    throw NotMeasured({place}, "this schema is not on this machine", kSupplyIt);
  }
  refuse_api_as_schema(*loaded->root);
  loaded->graph.verify(*loaded->root, &loaded->endless);
  require_valid_schema(*loaded->root);
  loaded->invariants.emplace(*loaded->root);
  return loaded;
}

SchemaSet::DocumentPtr SchemaSet::open(const std::string& path) {
  DocumentPtr& document = documents_[normalise_path(path)];
  if (!document) {
    document = std::make_shared<const Document>(load_document(path, {.keep_source = false}));
  }
  return document;
}

SchemaSet::DocumentPtr SchemaSet::find(const schema::Request& request) {
  if (DocumentPtr mapped = find_by_prefix(request)) {
    return mapped;
  }
  DocumentPtr beside;
  if (!request.path.empty() && !is_web_address(request.referrer) && is_file(request.path)) {
    roots_.require(request.path, request.referrer);
    beside = open(request.path);
    if (id_of(*beside).empty() || id_of(*beside) == request.uri) {
      return beside;
    }
  }
  if (DocumentPtr by_id = find_by_id(request.uri)) {
    return by_id;
  }
  if (beside || !is_web_address(request.uri)) {
    return beside;
  }
  DocumentPtr& remote = documents_[request.uri];
  remote = remote ? remote : load_remote(request.uri, sources_.fetch);
  return remote;
}

SchemaSet::DocumentPtr SchemaSet::find_by_prefix(const schema::Request& request) {
  for (const auto& [prefix, folder] : prefixes_) {
    if (!request.uri.starts_with(prefix)) {
      continue;
    }
    const std::string rest = schema::percent_decode(request.uri.substr(prefix.size()));
    for (const char* extension : {"", ".json"}) {
      if (const std::string path = normalise_path(folder + "/" + rest + extension); is_file(path)) {
        roots_.require(path, request.referrer);
        return open(path);
      }
    }
  }
  return nullptr;
}

// Only the files that hold the end of the URI are parsed, so a large folder costs little.
SchemaSet::DocumentPtr SchemaSet::find_by_id(const std::string& uri) {
  if (!searched_texts_) {
    searched_texts_.emplace();
    for (const std::string& folder : searched_folders_) {
      for (const std::string& name : list_files(folder)) {
        const std::string path = normalise_path(join_path(folder, name));
        if (const auto syntax = syntax_of(name); syntax && syntax != Syntax::kJsonLines) {
          searched_texts_->emplace(path, read_file(path));
        }
      }
    }
  }
  const std::string end = file_name(uri);
  DocumentPtr found;
  for (const auto& [path, text] : *searched_texts_) {
    if (is_plain_text(text) &&
        memmem(text.data(), text.size(), end.data(), end.size()) == nullptr) {
      continue;
    }
    DocumentPtr document;
    try {
      document = open(path);
    } catch (const InputError&) {
      // It may have been the schema, but only if it holds the whole URI.
      if (text.find(uri) != std::string::npos) {
        throw;
      }
      continue;
    }
    if (schema::without_web_scheme(id_of(*document)) != schema::without_web_scheme(uri)) {
      continue;
    }
    if (found && found->root != document->root) {
      throw InputError(
          {path, document->root.position()},
          fmt::format("a reference names {}, and {} has that $id too", uri, found->name),
          "give each schema an $id of its own");
    }
    found = document;
  }
  return found;
}

std::vector<Finding> SchemaSet::warnings() const {
  std::map<std::pair<Location, std::string>, bool> distinct;
  for (const auto& [name, loaded] : loaded_) {
    for (const schema::Warning& warning : loaded->graph.warnings()) {
      distinct[{warning.location, warning.message}] =
          warning.cause == schema::Warning::Cause::kMissingDocument;
    }
  }
  return mapped(distinct, [](const auto& entry) {
    Finding finding(kSchemaWarning, entry.first.first, entry.first.second);
    finding.hint = entry.second ? kSupplyIt : "";
    return finding;
  });
}

}  // namespace semproof::sources
