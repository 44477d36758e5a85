// What npm's launcher adds to a cold start.

#include <fmt/core.h>

#include "gates/workspace/files.h"
#include "tools/benchmarks/bench.h"
#include "validator/base/file.h"

namespace semproof::bench {
namespace {

constexpr int kRounds = 41;

/// Lays the launcher and the built program out as npm installs them, and returns the launcher.
std::string install(const Places& places) {
  const std::string script = "tools/packaging/npm/semproof.cjs";
  const std::string launcher = "node_modules/semproof/" + script;
  write_file_atomically(launcher, read_file(places.source + "/" + script));
  shell(fmt::format(
      R"(cpu=$(node --print process.arch) && program=node_modules/@semproof/linux-$cpu &&
    mkdir -p $program/bin && cp '{1}' $program/bin &&
    node '{0}/tools/packaging/npm/manifest.mjs' >node_modules/semproof/package.json &&
    node '{0}/tools/packaging/npm/manifest.mjs' $cpu >$program/package.json)",
      places.source, places.semproof()));
  return launcher;
}

}  // namespace

Rows measure_launcher(const Places& places) {
  write_file_atomically("empty.cjs", "");
  write_file_atomically("semproof.json", R"({"version": 1, "policy": "semver"})");
  const Command validate{"node",
                         install(places),
                         "validate",
                         "--schema",
                         places.source + "/schemas/config.schema.json",
                         "semproof.json"};
  const Command empty{"node", "empty.cjs"};
  return {{"`validate` of one file through npm's launcher: our time over an empty Node process",
           alternate(
               kRounds, [&] { return seconds_of(validate); }, [&] { return seconds_of(empty); }),
           1.5, true}};
}

}  // namespace semproof::bench
