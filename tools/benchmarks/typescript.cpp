// A comparison of two releases' types, against the compiler's own check of one of them.

#include <fmt/core.h>

#include <stdexcept>

#include "gates/workspace/files.h"
#include "gates/workspace/process.h"
#include "tools/benchmarks/bench.h"
#include "validator/base/text.h"

namespace semproof::bench {
namespace {

struct ReleasePair {
  std::string name;
  std::string before;
  std::string after;
  double target = 1;
  int rounds = 3;
};

/// The folder of an installed release.
std::string installed(const Places& places, const std::string& name, const std::string& version) {
  const ProcessResult result =
      run_process({places.source + "/tools/install-npm",
                   fmt::format("bench-{}-{}", replace_all(name, "/", "+"), version),
                   fmt::format("{}@{}", name, version)});
  if (!result.succeeded()) {
    throw std::runtime_error("cannot install " + name);
  }
  return fmt::format("{}/{}", trim(result.output), name);
}

/// `tsc --noEmit` on the declarations that an `import` of the package gets.
Command compiler_on(const Places& places, const std::string& folder) {
  Command command{"node",
                  "--max-old-space-size=8192",
                  places.source + "/build/share/semproof/node/node_modules/typescript/lib/tsc.js",
                  "--ignoreConfig",
                  "--noEmit",
                  "--strict",
                  "--skipDefaultLibCheck",
                  "--module",
                  "preserve"};
  for (const std::string& file : list_files(folder)) {
    if (file.ends_with(".d.ts")) {
      command.push_back(join_path(folder, file));
    }
  }
  return command;
}

Rows measure_pair(const Places& places, const ReleasePair& pair) {
  const std::string after = installed(places, pair.name, pair.after);
  const Command own{"env",  "SEMPROOF_CACHE=cache", places.semproof(),
                    "diff", "--kind=typescript",    installed(places, pair.name, pair.before),
                    after};
  const auto again = [&] {
    const Cost cost = cost_of(own);
    return cost.status <= 1 ? cost.cpu_seconds
                            : throw std::runtime_error("no verdict on " + pair.name);
  };
  // The compiler's code stays cached, as it does for users after their first run.
  const auto afresh = [&] {
    shell("rm -rf cache/typescript-1");
    return again();
  };
  const Command compiler = compiler_on(places, after);
  const double megabytes = peak_megabytes_of(own);
  return {{fmt::format("{}: our CPU time over tsc's on one side", pair.name),
           alternate(pair.rounds, afresh, [&] { return cost_of(compiler).cpu_seconds; }),
           pair.target, true, fmt::format("{:.0f} MB", megabytes)},
          {fmt::format("{}: a second run's CPU time over the first's", pair.name),
           {again() / afresh()},
           0.1,
           true}};
}

}  // namespace

Rows measure_typescript(const Places& places) {
  Rows rows;
  for (const ReleasePair& pair :
       {ReleasePair{"commander", "14.0.0", "14.0.1"}, ReleasePair{"xstate", "5.32.6", "5.33.0"},
        ReleasePair{"zod", "4.5.4", "4.6.0"},
        ReleasePair{"@objectstack/spec", "17.3.0", "17.4.0", 0.5, 1}}) {
    for (Row& row : measure_pair(places, pair)) {
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

}  // namespace semproof::bench
