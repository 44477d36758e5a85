#include "gates/config/sections/contracts.h"

#include "gates/config/setting.h"
#include "validator/base/sequence.h"

namespace semproof {

namespace {

constexpr double kDefaultTimeLimitSeconds = 600;

std::optional<ProbeSettings> read_probe(const Value& probe) {
  if (!probe.is_object() && !probe.as_boolean()) {
    return std::nullopt;
  }
  ProbeSettings settings{.seed = static_cast<std::uint64_t>(probe["seed"].as_integer(1))};
  if (const Value* requests = probe.find("requests")) {
    settings.requests = static_cast<std::size_t>(requests->as_integer());
  }
  return settings;
}

ContractEntry read_entry(const Setting& entry) {
  const Setting authorable = entry["authorable"];
  return {.included = entry["path"].globs(),
          .excluded = entry["exclude"].globs(),
          .role = parse_role(entry["role"].text()).value_or(Role::kInput),
          .is_role_stated = entry["role"].is_set(),
          .strict = entry["strict"].flag(),
          .kind = entry["kind"].text(),
          .package = entry["package"].text(),
          .authorable = authorable.is_set() ? std::optional(authorable.flag()) : std::nullopt,
          .generate = entry["generate"].text(),
          .time_limit_seconds = entry["timeout"].seconds(kDefaultTimeLimitSeconds),
          .baseline = entry["baseline"].path().value_or(""),
          .scenario = entry["scenario"].path().value_or(""),
          .probe = read_probe(entry["probe"].value()),
          .location = entry.location()};
}

}  // namespace

ContractSettings ContractSettings::read(const Setting& file) {
  const Setting list = file["contracts"];
  return {.entries = mapped(list.items(), read_entry),
          .discovers = file["discover"].flag(!list.is_set()),
          .is_listed = list.is_set()};
}

}  // namespace semproof
