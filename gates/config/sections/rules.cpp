#include "gates/config/sections/rules.h"

#include "gates/config/setting.h"

namespace semproof {

RuleOverride RuleSettings::of(std::string_view rule) const {
  const auto found = overrides.find(rule);
  return found == overrides.end() ? RuleOverride{} : found->second;
}

RuleSettings RuleSettings::read(const Setting& file) {
  RuleSettings settings;
  const Setting rules = file["rules"];
  for (const Member& member : rules.value().members()) {
    const Setting entry = rules[member.key];
    settings.overrides[member.key] = {.level = parse_level(entry["level"].text()),
                                      .effect = parse_effect(entry["effect"].text()),
                                      .severity = parse_severity(entry["severity"].text()),
                                      .location = {file.config().file(), member.position, {}}};
  }
  return settings;
}

}  // namespace semproof
