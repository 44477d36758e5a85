#include "gates/contracts/openapi/security.h"

#include <fmt/core.h>

#include "gates/contracts/openapi/rules.h"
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

std::vector<Finding> compare_schemes(const openapi::Api& before, const openapi::Api& after,
                                     const TextComparer& texts) {
  std::vector<Finding> findings;
  for (const auto& [name, now] : after.schemes) {
    const auto old = before.schemes.find(name);
    if (old == before.schemes.end()) {
      continue;
    }
    const std::string noun = "the security scheme " + ticked(name);
    append(findings, texts.compare(old->second.unread, now.unread, noun));
    std::vector<std::pair<std::string, std::string>> differing;
    std::set_symmetric_difference(old->second.facts.begin(), old->second.facts.end(),
                                  now.facts.begin(), now.facts.end(),
                                  std::back_inserter(differing));
    std::vector<std::string> keys = mapped(differing, [](const auto& fact) { return fact.first; });
    sort_distinct(keys);
    if (!keys.empty()) {
      findings
          .emplace_back(
              change_finding(kSecurityChanged, now.source.location(),
                             fmt::format("the {} of {} changed", list_in_words(keys), noun),
                             Effect::kSemantic, Level::kMinor))
          .identity = noun;
    }
  }
  return findings;
}

}  // namespace semproof::contracts
