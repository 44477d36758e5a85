// Following references. The identifiers that they may name are collected in catalog_index.cpp.

#include "validator/schema/catalog.h"

#include <fmt/core.h>

#include "validator/base/spelling.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"
#include "validator/schema/meta_schemas.h"
#include "validator/schema/uri.h"

namespace semproof::schema {
namespace {

std::string suggest(std::string_view name, const std::vector<std::string_view>& names,
                    std::string_view otherwise) {
  const auto near = nearest_name(name, names);
  return near ? fmt::format("did you mean {}?", quote(*near)) : std::string(otherwise);
}

Resolution dead_end(const Value& parent, std::string_view token, const Resource& resource) {
  std::vector<std::string_view> keys;
  for (const Member& member : parent.members()) {
    keys.push_back(member.key);
  }
  return {.problem = fmt::format("{} has no {} there", resource.source->file, quote(token)),
          .remedy = suggest(token, keys, "correct the pointer, or add the schema that it names")};
}

/// Where a reference leads among the files, whatever `$id` says.
std::string path_of(const Resource* from, std::string_view reference) {
  if (scheme_of(reference) == "file") {
    const std::string_view path = reference.substr(std::string_view("file:").size());
    const std::size_t start = path.starts_with("//") ? path.find('/', 2) : 0;
    return start == std::string_view::npos ? "" : percent_decode(path.substr(start));
  }
  if (!scheme_of(reference).empty() || reference.starts_with("//")) {
    return "";
  }
  return percent_decode(
      resolve_uri(from == nullptr ? "" : uri_from_path(from->source->file), reference));
}

std::string_view remedy_for_missing(std::string_view uri) {
  if (is_remote(uri)) {
    return "keep a copy of it with your schemas: `validate` finds one with --resolve DIR or "
           "--resolve URI=DIR, or downloads it with --fetch";
  }
  return is_installed(uri) ? "install the package"
                           : "correct the path, which is relative to the referring schema";
}

}  // namespace

Resource& Catalog::add(const Value& root, std::string_view file,
                       std::shared_ptr<const Document> owner) {
  if (const auto known = by_root_.find(&root); known != by_root_.end()) {
    return *known->second;
  }
  return open({.root = &root,
               .file = std::string(file),
               .uri = uri_from_path(file),
               .owner = std::move(owner)},
              options_.dialect);
}

Resolution Catalog::resolve(Resource* from, std::string_view reference) {
  const auto [address, fragment] = split_fragment(reference);
  Resource* resource = from == nullptr ? nullptr : from->home;
  if (!address.empty() || from == nullptr) {
    const std::string uri = resolve_uri(from == nullptr ? "" : from->uri, address);
    resource = find_resource(from, uri, address);
    if (resource == nullptr) {
      return {.missing_uri = uri,
              .problem = fmt::format("{} was not found", percent_decode(uri)),
              .remedy = std::string(remedy_for_missing(uri))};
    }
    if (resource->rival != nullptr) {
      return {.problem = fmt::format("two schemas in {} have the $id {}, at lines {} and {}",
                                     resource->source->file, uri, resource->root->position().line,
                                     resource->rival->root->position().line),
              .remedy = "give each its own $id"};
    }
  }
  std::string decoded = percent_decode(fragment);
  return decoded.empty() || decoded.front() == '/' ? follow_pointer(*resource, decoded)
                                                   : follow_anchor(*resource, std::move(decoded));
}

Resolution Catalog::follow_pointer(Resource& from, std::string_view pointer) {
  const auto tokens = split_pointer(pointer);
  if (!tokens) {
    return {.problem = fmt::format("{} is not a JSON Pointer", quote(pointer)),
            .remedy = "start it with /, and write ~ as ~0 and / as ~1 inside a name"};
  }
  Target target{from.root, &from};
  for (const std::string& token : *tokens) {
    const Value* next = step(*from.source, *target.value, token);
    if (next == nullptr) {
      return dead_end(*target.value, token, from);
    }
    target = {next, &enter(*target.resource, *next)};
  }
  return {.target = target, .pointer = std::string(from.source->top == &from ? pointer : "")};
}

Resolution Catalog::follow_anchor(Resource& from, std::string name) {
  index(*from.source);
  if (const auto found = from.anchors.find(name); found != from.anchors.end()) {
    return {.target = found->second, .anchor = std::move(name)};
  }
  std::vector<std::string_view> names;
  names.reserve(from.anchors.size());
  for (const auto& [known, target] : from.anchors) {
    names.push_back(known);
  }
  return {.problem = fmt::format("{} has no anchor {}", from.source->file, quote(name)),
          .remedy = suggest(name, names, "declare the anchor, or start a pointer with #/")};
}

const Value* Catalog::step(const Source& source, const Value& parent, std::string_view token) {
  if (parent.members().size() < kLargeObject) {
    return resolve_token(parent, token);
  }
  if (source.shared == nullptr && !members_.contains(&parent)) {
    members_.emplace(&parent, index_members(parent));
  }
  const SharedIndex::Members& members =
      source.shared == nullptr ? members_[&parent] : source.shared->members(source.owner, parent);
  const auto found = members.find(token);
  return found == members.end() ? nullptr : found->second;
}

Resource* Catalog::find_resource(Resource* from, const std::string& uri,
                                 std::string_view reference) {
  if (from != nullptr) {
    index(*from->source);
    if (const auto own = from->source->by_uri.find(uri); own != from->source->by_uri.end()) {
      return own->second;
    }
  }
  while (!by_uri_.contains(uri) && all_indexed_below_ < sources_.size()) {
    index(sources_[all_indexed_below_++]);
  }
  const auto known = by_uri_.find(uri);
  return known != by_uri_.end() ? known->second : load(from, uri, reference);
}

Resource* Catalog::load(Resource* from, const std::string& uri, std::string_view reference) {
  std::shared_ptr<const Document> document = standard_meta_schema(uri);
  if (!document && options_.loader) {
    document = options_.loader({.uri = uri,
                                .path = path_of(from, reference),
                                .referrer = from == nullptr ? "" : from->source->file});
  }
  if (!document) {
    return nullptr;
  }
  if (const auto same = by_file_.find(uri_from_path(document->name));
      same != by_file_.end() && (same->second->source->root == &document->root ||
                                 *same->second->source->root == document->root)) {
    return by_uri_[uri] = same->second;
  }
  return &open({.root = &document->root,
                .file = document->name,
                .uri = uri,
                .owner = document,
                .shared = options_.shared},
               from == nullptr ? options_.dialect : from->language.dialect);
}

}  // namespace semproof::schema
