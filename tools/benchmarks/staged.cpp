// What the pre-commit hook costs, beside the `git status` that a commit runs anyway.

#include <fmt/core.h>

#include "gates/workspace/files.h"
#include "tools/benchmarks/bench.h"

namespace semproof::bench {
namespace {

constexpr int kRounds = 31;

/// A real package as a repository, with one schema narrowed in the index.
void prepare(const Places& places, const std::string& folder, const std::string& config) {
  create_folders(folder);
  seconds_of(Command{"tar", "xzf", places.corpora + "/releases/spec-17.4.0.tgz", "-C", folder,
                     "--strip-components=1"});
  write_file_atomically(folder + "/.changeset/config.json", R"({"baseBranch": "main"})");
  write_file_atomically(folder + "/semproof.yaml", config);
  // Git reads a file again for as long as it is no older than the index, hence the pause.
  shell("cd " + folder + R"( && git init -qb main && git add -A &&
    git -c user.name=bench -c user.email=bench@example.com commit -qm base &&
    git checkout -qb change && sed -i 's/"replace"/"swap"/' json-schema/data/Seed.json &&
    git add -A && sleep 1 && git status)");
}

}  // namespace

Rows measure_staged(const Places& places) {
  Rows rows;
  for (const auto& [folder, setting] :
       {std::pair<std::string, std::string>{"listed", "contracts: [{path: json-schema}]"},
        {"discovered", "discover: true"}}) {
    prepare(places, folder, "version: 1\n" + setting + "\n");
    const Command check{"env", "-C", folder, places.semproof(), "check", "--staged"};
    const Command status{"env", "-C", folder, "git", "status"};
    // The first run learns which files refer to others, and keeps that in git's folder.
    const double first = seconds_of(check, 1) / seconds_of(status);
    const std::vector<double> cpu = alternate(
        kRounds, [&] { return cost_of(check).cpu_seconds; },
        [&] { return cost_of(status).cpu_seconds; });
    rows.push_back(
        {fmt::format("`check --staged`, one changed schema, {}: our time over `git status`",
                     folder),
         alternate(
             kRounds, [&] { return seconds_of(check, 1); }, [&] { return seconds_of(status); }),
         5, true,
         fmt::format("CPU time {:.1f} times; the first run {:.0f} times", median(cpu), first)});
  }
  return rows;
}

}  // namespace semproof::bench
