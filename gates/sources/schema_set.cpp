#include "gates/sources/schema_set.h"

#include "gates/sources/api_component.h"
#include "gates/sources/rules.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/document/reader.h"
#include "validator/evaluate/conformance.h"
#include "validator/schema/meta_schemas.h"
#include "validator/schema/uri.h"

namespace semproof::sources {
namespace {

constexpr const char* kSupplyIt =
    "name a folder that holds it with --resolve, or allow the network with --fetch";

Reach reach_of(const SchemaSources& sources) {
  Reach reach{.web = sources.fetch ? Web::kFetched : Web::kCached};
  reach.roots.add_with_repository(".");
  for (const std::string& folder : sources.allowed_paths) {
    reach.roots.add(folder);
  }
  for (const std::string& entry : sources.resolve) {
    const std::size_t equals = is_folder(entry) ? std::string::npos : entry.rfind('=');
    const std::string folder = entry.substr(equals + 1);
    if (!is_folder(folder)) {
      throw InputError({folder}, "there is no such folder", "--resolve takes DIR or URI=DIR");
    }
    reach.roots.add(folder);
    if (equals != std::string::npos) {
      reach.prefixes.emplace_back(entry.substr(0, equals), folder);
      continue;
    }
    for (const std::string& name : list_files(folder)) {
      if (const auto syntax = syntax_of(name); syntax && syntax != Syntax::kJsonLines) {
        reach.searchable.push_back(normalise_path(join_path(folder, name)));
      }
    }
  }
  return reach;
}

}  // namespace

SchemaSet::SchemaSet(const SchemaSources& sources)
    : dialect_(sources.dialect), resolver_(documents_, reach_of(sources)) {}

DocumentPtr SchemaSet::open(const std::string& path) {
  resolver_.roots().add_with_repository(parent_path(path));
  return documents_.load(path);
}

const LoadedSchema& SchemaSet::get(const std::string& reference, const std::string& referrer) {
  std::string name =
      reference.starts_with("file://") ? schema::percent_decode(reference.substr(7)) : reference;
  const std::scoped_lock lock(mutex_);
  if (schema::scheme_of(name).empty() && !referrer.empty()) {
    name = normalise_path(join_path(parent_path(referrer), name));
    resolver_.roots().require(std::string(schema::split_fragment(name).resource), referrer);
  }
  if (!loaded_.contains(name)) {
    if (schema::scheme_of(name).empty() && referrer.empty()) {
      resolver_.roots().add_with_repository(parent_path(schema::split_fragment(name).resource));
    }
    loaded_.emplace(name, load(name));
  }
  return *loaded_.at(name);
}

const LoadedSchema& SchemaSet::get(Document document) {
  const std::string name = document.name;
  documents_.put(std::make_shared<const Document>(std::move(document)));
  return get(name);
}

std::unique_ptr<LoadedSchema> SchemaSet::load(const std::string& reference) {
  auto loaded = std::make_unique<LoadedSchema>(
      LoadedSchema{schema::Graph({.dialect = dialect_, .loader = loader()})});
  const auto [resource, fragment] =
      is_file(reference) ? schema::SplitUri{reference, {}} : schema::split_fragment(reference);
  const std::string place(resource);
  if (is_file(place) || schema::scheme_of(place).empty()) {
    const DocumentPtr document = documents_.load(place);
    const bool is_anchor = !fragment.empty() && !fragment.starts_with('/');
    loaded->root = &loaded->graph.root(document, is_anchor ? "" : schema::percent_decode(fragment));
    if (is_anchor) {
      loaded->root = &loaded->graph.resolve(loaded->root->uri() + std::string(fragment));
    }
  } else if (schema::standard_meta_schema(place) || resolver_.find({place, {}})) {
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
