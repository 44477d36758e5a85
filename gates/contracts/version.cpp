#include "gates/contracts/version.h"

#include <fmt/core.h>

#include <algorithm>

#include "ledgers/changeset/version.h"

namespace semproof::contracts {
namespace {

const Rule kVersionUnderstated{{
    .id = "version-understated",
    .gate = "diff",
    .summary = "`info.version`, or a package's version, rose by less than the change calls for",
    .explanation =
        "Reported under --check-version. Below 1.0.0, a break calls for a minor release.",
}};

}  // namespace

std::optional<Finding> hold_version(std::string_view field, const Location& where,
                                    std::string_view before, std::string_view after,
                                    Level measured) {
  using changeset::Version;
  const std::optional<Version> old = Version::parse_loosely(before);
  const std::optional<Version> now = Version::parse_loosely(after);
  const Level due = old && old->major == 0 ? std::min(measured, Level::kMinor) : measured;
  if (old && now ? level_between(*old, *now) >= due : due == Level::kNone) {
    return std::nullopt;
  }
  Finding finding(kVersionUnderstated, where,
                  fmt::format(R"({} goes from "{}" to "{}", and the change is {})", field, before,
                              after, to_string(due)));
  finding.hint =
      old ? "write " + old->bumped(due).to_string() : "give both sides a semantic version";
  return finding;
}

}  // namespace semproof::contracts
