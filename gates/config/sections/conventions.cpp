#include "gates/config/sections/conventions.h"

#include <algorithm>
#include <array>

#include "gates/config/setting.h"
#include "validator/base/sequence.h"

namespace semproof::changeset {
namespace {

constexpr std::array<std::string_view, 3> kPolicies{"semver", "launch-window", "protocol-kind"};
constexpr std::array<std::string_view, 3> kPresences{"contracts", "packages", "always"};

/// The schema has already refused any other word.
template <typename Choice>
void read_choice(const Setting& setting, const std::array<std::string_view, 3>& words,
                 Choice& choice) {
  if (setting.is_set()) {
    choice = static_cast<Choice>(std::ranges::find(words, setting.text()) - words.begin());
  }
}

void read_flag(const Setting& setting, bool& flag) {
  if (setting.is_set()) {
    flag = setting.flag() || setting.text() == "refuse";
  }
}

}  // namespace

std::string_view to_string(Policy policy) { return kPolicies.at(static_cast<std::size_t>(policy)); }

Conventions Conventions::read(const Setting& file) {
  const bool objectstack = file["preset"].text() == "objectstack";
  Conventions conventions{.policy = objectstack ? Policy::kProtocolKind : Policy::kSemver,
                          .presence = objectstack ? Presence::kAlways : Presence::kContracts,
                          .needs_clause_line = objectstack,
                          .needs_migration = objectstack,
                          .refuses_empty = objectstack,
                          .lockstep = objectstack};
  if (file["preset"].text() == "service") {
    conventions.delivery = Delivery::kService;
  }
  read_choice(file["policy"], kPolicies, conventions.policy);
  conventions.needs_protocol_line = objectstack && conventions.policy == Policy::kProtocolKind;
  conventions.refuses_major =
      conventions.policy == Policy::kLaunchWindow || conventions.needs_protocol_line;

  const Setting section = file["changesets"];
  read_choice(section["required"], kPresences, conventions.presence);
  if (section["lines"].is_set()) {
    const std::vector<std::string> lines = section["lines"].texts();
    conventions.needs_contract_line = holds(lines, "contract");
    conventions.needs_clause_line = holds(lines, "clause-2");
    conventions.needs_protocol_line = holds(lines, "metadata-protocol");
  }
  read_flag(section["migration"], conventions.needs_migration);
  read_flag(section["overstating"], conventions.refuses_overstating);
  read_flag(section["major"], conventions.refuses_major);
  read_flag(section["empty"], conventions.refuses_empty);
  read_flag(section["lockstep"], conventions.lockstep);
  if (const Setting version = section["version"]; version.is_set()) {
    conventions.edition = version.value() == Value::integer(2) ? Edition::kTwo : Edition::kThree;
  }
  conventions.registry = section["registry"].paths();
  return conventions;
}

}  // namespace semproof::changeset
