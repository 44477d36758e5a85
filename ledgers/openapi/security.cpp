#include "ledgers/openapi/security.h"

#include <fmt/core.h>

#include "ledgers/openapi/fields.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::openapi {
namespace {

constexpr std::size_t kMaxWaysIn = 256;

SchemeDetails details_of(const Part& scheme) {
  SchemeDetails details{scheme};
  note_unread(scheme, Object::kSecurityScheme, details.unread);
  const auto keep = [&](const Part& holder, const std::string& prefix, const char* key) {
    if (!holder[key].is_null()) {
      details.facts.emplace(prefix + key, text_of(holder[key]));
    }
  };
  keep(scheme, "", "openIdConnectUrl");
  keep(scheme, "", "oauth2MetadataUrl");
  if (scheme["deprecated"].as_boolean()) {
    details.facts.emplace("deprecation", "");
  }
  const Part flows = scheme.at("flows");
  for (const Member& entry : flows.get().members()) {
    const Part flow = flows.at(entry);
    if (entry.key.starts_with("x-")) {
      continue;
    }
    note_unread(flow, Object::kFlow, details.unread, "flows/" + entry.key + "/");
    for (const char* key :
         {"authorizationUrl", "deviceAuthorizationUrl", "tokenUrl", "refreshUrl"}) {
      keep(flow, entry.key + " ", key);
    }
    for (const Member& scope : flow["scopes"].members()) {
      details.facts.emplace("scope " + ticked(scope.key), "");
    }
  }
  return details;
}

const Part& find_scheme(Api& api, const std::string& name) {
  if (const auto known = api.schemes.find(name); known != api.schemes.end()) {
    return known->second.source;
  }
  References& references = *api.references;
  const Part components = references.object(api.root.at("components"));
  Part scheme = references.object(components.at("securitySchemes")).at(name);
  // Since 3.2, what is not the name of a component is a reference.
  if (!scheme && name.find_first_of("#/") != std::string::npos) {
    scheme = references.find(api.root, name);
  }
  return api.schemes.emplace(name, details_of(references.object(scheme))).first->second.source;
}

bool is_well_formed(const Value& requirement) {
  const auto lists_scopes = [](const Member& entry) {
    return entry.value.is_null() ||
           (entry.value.is_array() &&
            all_of(entry.value.items(), [](const Value& scope) { return scope.is_string(); }));
  };
  return requirement.is_object() && all_of(requirement.members(), lists_scopes);
}

}  // namespace

std::vector<Scheme> read_scheme(Api& api, const std::string& name) {
  const Part& scheme = find_scheme(api, name);
  const std::string type = text_of(scheme["type"]);
  if (type == "apiKey") {
    const std::string place = text_of(scheme["in"]);
    const std::string key = text_of(scheme["name"]);
    return {{fmt::format("a key in {} {}", place, place == "header" ? to_lower_ascii(key) : key)}};
  }
  if (type == "http" || type == "basic") {
    return {{"HTTP " + (type == "basic" ? type : to_lower_ascii(scheme["scheme"].as_string()))}};
  }
  std::vector<Scheme> flows;
  for (const Member& flow : scheme["flows"].members()) {
    if (!flow.key.starts_with("x-")) {
      flows.push_back(
          {type + " " + flow.key, name,
           text_of(flow.value["authorizationUrl"]) + " " + text_of(flow.value["tokenUrl"])});
    }
  }
  if (flows.empty()) {
    flows.push_back({type.empty() ? name : type, name, text_of(scheme["openIdConnectUrl"])});
  }
  return flows;
}

std::vector<Requirement> read_security(Api& api, const Part& list, Unread& unread) {
  if (!list.get().is_array() && !list.get().is_null()) {
    throw InputError(list.location(), "expected an array at " + list.pointer);
  }
  if (!all_of(list.get().items(), is_well_formed)) {
    unread.emplace("security", list);
  }
  std::vector<Requirement> requirements(list.get().items().empty() ? 1 : 0);
  for (const Value& listed : list.get().items()) {
    std::vector<Requirement> ways(1);
    for (const Member& entry : listed.members()) {
      const std::vector<std::string> scopes = strings_of(entry.value);
      std::vector<Requirement> longer;
      for (const Scheme& scheme : read_scheme(api, entry.key)) {
        for (const Requirement& way : ways) {
          longer.emplace_back(way)[scheme].insert(scopes.begin(), scopes.end());
        }
      }
      if (longer.size() > kMaxWaysIn) {
        throw InputError(
            list.location(),
            fmt::format("this requirement combines flows in more than {} ways", kMaxWaysIn));
      }
      ways = std::move(longer);
    }
    append(requirements, std::move(ways));
  }
  return requirements;
}

}  // namespace semproof::openapi
