#include "ledgers/openapi/references.h"

#include <fmt/core.h>

#include <utility>

#include "validator/base/error.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"
#include "validator/schema/uri.h"

namespace semproof::openapi {
namespace {

constexpr std::size_t kMaxReferenceHops = 100;
constexpr std::size_t kLargeObject = 24;

}  // namespace

const Value* References::step(const Value& parent, std::string_view token) {
  if (parent.members().size() < kLargeObject) {
    return resolve_token(parent, token);
  }
  auto& members = members_[&parent];
  if (members.empty()) {
    for (const Member& member : parent.members()) {
      members.emplace(member.key, &member.value);
    }
  }
  const auto found = members.find(token);
  return found == members.end() ? nullptr : found->second;
}

Part References::find(const Part& from, std::string_view reference) {
  auto& known = targets_[from.document];
  auto at = known.find(reference);
  if (at == known.end()) {
    at = known.emplace(reference, look_up(from, reference)).first;
  }
  return at->second;
}

std::shared_ptr<const Document> References::load(const Part& from, std::string_view resource) {
  const std::string& name = from.document->name;
  // Since 3.2, a document may state its own address, which is then the base of its references.
  const std::string_view self = from.document->root["$self"].as_string();
  const std::string key =
      fmt::format("{}#{}#{}", name.substr(0, name.rfind('/') + 1), self, resource);
  if (const auto known = files_.find(key); known != files_.end() && known->second->name != name) {
    return known->second;
  }
  const std::string file = schema::uri_from_path(name);
  const std::string base = self.empty() ? file : schema::resolve_uri(file, self);
  const std::string uri = schema::resolve_uri(base, resource);
  if (uri == base) {
    return from.document;
  }
  const std::string path = base == file ? uri : schema::resolve_uri(file, resource);
  auto document =
      load_
          ? load_({uri, schema::scheme_of(path).empty() ? schema::percent_decode(path) : "", name})
          : nullptr;
  if (document) {
    files_.emplace(key, document);
  }
  return document;
}

Part References::look_up(const Part& from, std::string_view reference) {
  const auto [resource, fragment] = schema::split_fragment(reference);
  Part target{resource.empty() ? from.document : load(from, resource), nullptr,
              schema::percent_decode(fragment)};
  const auto tokens = split_pointer(target.pointer);
  if (!target.document || !tokens) {
    return {};
  }
  targets_.try_emplace(target.document);
  target.value = &target.document->root;
  for (const std::string& token : *tokens) {
    target.value = step(*target.value, token);
    if (!target) {
      return {};
    }
  }
  reached_.insert(target.value);
  return target;
}

std::vector<Part> References::chain(Part part) {
  std::vector<Part> parts;
  while (part["$ref"].is_string()) {
    Part target = find(part, part["$ref"].as_string());
    if (!target || parts.size() == kMaxReferenceHops) {
      throw InputError(part.at("$ref").location(),
                       fmt::format("$ref {} {}", to_json(part["$ref"]),
                                   target ? "goes round in a circle" : "leads nowhere"),
                       "correct the reference; nothing is fetched from the network");
    }
    parts.push_back(std::exchange(part, std::move(target)));
  }
  if (!part.get().is_object() && !part.get().is_null()) {
    throw InputError(part.location(), fmt::format("expected an object at {}, found {}",
                                                  part.pointer, abbreviate(part.get(), 40)));
  }
  parts.push_back(std::move(part));
  return parts;
}

Part References::object(Part part) {
  if (!part || (part.get().is_object() && !part["$ref"].is_string())) {
    return part;
  }
  return std::move(chain(std::move(part)).back());
}

}  // namespace semproof::openapi
