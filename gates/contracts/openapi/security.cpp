#include "gates/contracts/openapi/security.h"

#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {

bool lets_in(const std::vector<openapi::Requirement>& requirements,
             const openapi::Requirement& held) {
  const auto is_held = [&](const auto& asked) {
    return any_of(held, [&](const auto& own) {
      return own.first.is(asked.first) && std::includes(own.second.begin(), own.second.end(),
                                                        asked.second.begin(), asked.second.end());
    });
  };
  return any_of(requirements,
                [&](const openapi::Requirement& asked) { return all_of(asked, is_held); });
}

std::string describe_requirement(const openapi::Requirement& requirement) {
  const auto describe = [](const auto& entry) {
    const auto& [scheme, scopes] = entry;
    return scheme.means + (scheme.name.empty() ? "" : " " + ticked(scheme.name)) +
           (scopes.empty() ? "" : " (" + join(scopes, ", ") + ")");
  };
  return requirement.empty() ? "no credentials" : join(mapped(requirement, describe), " with ");
}

}  // namespace semproof::contracts
