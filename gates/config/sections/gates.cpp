#include "gates/config/sections/gates.h"

#include "gates/config/setting.h"
#include "validator/base/sequence.h"

namespace semproof {

namespace {

constexpr double kDefaultTimeLimitSeconds = 3600;

GateEntry read_entry(const Setting& entry) {
  GateEntry gate{.name = entry["name"].text(),
                 .script = entry["run"].text(),
                 .paths = entry["paths"].path_rules(),
                 .needs = entry["needs"].texts(),
                 .time_limit_seconds = entry["timeout"].seconds(kDefaultTimeLimitSeconds),
                 .location = entry.location()};
  // A list that starts with `!docs/**` means everything but the docs.
  std::vector<PathRules::Entry>& globs = gate.paths.entries;
  if (!globs.empty() && globs.front().excludes) {
    globs.insert(globs.begin(), {Glob("**")});
  }
  return gate;
}

}  // namespace

GateSettings GateSettings::read(const Setting& file) {
  return {mapped(file["gates"].items(), read_entry)};
}

}  // namespace semproof
