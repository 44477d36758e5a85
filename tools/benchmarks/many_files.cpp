// An API description in thousands of files, between two commits.

#include <fmt/core.h>

#include <cstdlib>
#include <ctime>
#include <filesystem>

#include "gates/workspace/files.h"
#include "tools/benchmarks/bench.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"

namespace semproof::bench {
namespace {

constexpr std::string_view kCommit = "7e5b46e1d90ae5d2bb9b9bfb8ee44ef7b51612a1";

double cpu_seconds_to_parse(const std::vector<std::string>& texts) {
  const std::clock_t start = std::clock();
  for (const std::string& text : texts) {
    (void)parse_yaml(text);
  }
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace

Rows measure_many_files(const Places& places) {
  const char* clone = std::getenv("SEMPROOF_DIGITALOCEAN");
  if (clone == nullptr) {
    fmt::print(stderr, "skipped: set SEMPROOF_DIGITALOCEAN to a clone of digitalocean/openapi\n");
    return {};
  }
  shell(
      fmt::format("git clone -q --shared --no-checkout \"$SEMPROOF_DIGITALOCEAN\" ocean && "
                  "git -C ocean checkout -q {}",
                  kCommit));
  std::vector<std::string> texts;
  for (const std::string& name : list_files("ocean/specification")) {
    if (name.ends_with(".yml") || name.ends_with(".yaml")) {
      texts.push_back(read_file("ocean/specification/" + name));
    }
  }
  Command diff{"env",
               "-C",
               "ocean",
               places.semproof(),
               "diff",
               "HEAD^:specification",
               "HEAD:specification",
               "--allow=major"};
  const std::vector<double> ratios = alternate(
      5, [&] { return cpu_seconds_of(diff, 0); }, [&] { return cpu_seconds_to_parse(texts); });
  diff.insert(diff.begin() + 3, "GIT_TRACE=" + std::filesystem::absolute("git-trace").string());
  cost_of(diff);
  const std::size_t processes = split(read_file("git-trace"), "built-in: git").size() - 1;
  return {{fmt::format(
               "DigitalOcean's {} files, between two commits: our CPU time over parsing them once",
               texts.size()),
           ratios, 3, true, fmt::format("{} git processes", processes)}};
}

}  // namespace semproof::bench
