#include "gates/packages/conventions.h"

#include <algorithm>
#include <array>

namespace semproof::changeset {
namespace {

constexpr std::array<std::string_view, 3> kPolicies{"semver", "launch-window", "protocol-kind"};
constexpr std::array<std::string_view, 3> kPresences{"contracts", "packages", "always"};

/// The schema has already refused any other word.
template <typename Choice>
void read_choice(const Value& setting, const std::array<std::string_view, 3>& words,
                 Choice& choice) {
  if (setting.is_string()) {
    choice = static_cast<Choice>(std::ranges::find(words, setting.as_string()) - words.begin());
  }
}

void read_flag(const Value& setting, bool& flag) {
  if (!setting.is_null()) {
    flag = setting.as_boolean() || setting.as_string() == "refuse";
  }
}

}  // namespace

std::string_view to_string(Policy policy) { return kPolicies.at(static_cast<std::size_t>(policy)); }

Conventions Conventions::from(const Config& config) {
  const bool objectstack = config.section("preset").as_string() == "objectstack";
  Conventions conventions{.policy = objectstack ? Policy::kProtocolKind : Policy::kSemver,
                          .presence = objectstack ? Presence::kAlways : Presence::kContracts,
                          .needs_clause_line = objectstack,
                          .needs_migration = objectstack,
                          .lockstep = objectstack};
  read_choice(config.section("policy"), kPolicies, conventions.policy);
  conventions.needs_protocol_line = objectstack && conventions.policy == Policy::kProtocolKind;
  conventions.refuses_major =
      conventions.policy == Policy::kLaunchWindow || conventions.needs_protocol_line;

  const Value& section = config.section("changesets");
  read_choice(section["required"], kPresences, conventions.presence);
  if (const Value* lines = section.find("lines")) {
    const auto lists = [&](std::string_view line) {
      return std::ranges::find(lines->items(), line, &Value::as_string) != lines->items().end();
    };
    conventions.needs_contract_line = lists("contract");
    conventions.needs_clause_line = lists("clause-2");
    conventions.needs_protocol_line = lists("metadata-protocol");
  }
  read_flag(section["migration"], conventions.needs_migration);
  read_flag(section["overstating"], conventions.refuses_overstating);
  read_flag(section["major"], conventions.refuses_major);
  read_flag(section["lockstep"], conventions.lockstep);
  conventions.registry = config.paths(section["registry"]);
  return conventions;
}

}  // namespace semproof::changeset
