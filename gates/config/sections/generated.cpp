#include "gates/config/sections/generated.h"

#include "gates/config/setting.h"
#include "validator/base/sequence.h"

namespace semproof {

namespace {

constexpr double kDefaultTimeLimitSeconds = 600;

GeneratorEntry read_entry(const Setting& entry) {
  const std::string command = entry["run"].text();
  return {.name = entry["name"].optional_text().value_or(command),
          .command = command,
          .outputs = entry["paths"].globs(),
          .lent = entry["lend"].globs(),
          .edits_in_place = entry["in-place"].flag(),
          .is_ratchet = entry["ratchet"].flag(),
          .time_limit_seconds = entry["timeout"].seconds(kDefaultTimeLimitSeconds),
          .location = entry.location()};
}

}  // namespace

GeneratedSettings GeneratedSettings::read(const Setting& file) {
  return {mapped(file["generated"].items(), read_entry)};
}

}  // namespace semproof
