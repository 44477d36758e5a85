// Laws of `check` on random repositories. SEMPROOF_SEEDS=FIRST-LAST tries other seeds.

#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/gates/check/random_repository.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::testing {
namespace {

void hold_to_the_laws(const RandomRepository& repository) {
  const Outcome outcome = repository.check();
  if (repository.is_broken()) {
    EXPECT_TRUE(outcome.status == 1 || outcome.status == 3) << "A break must stop.\n" << outcome;
  } else {
    EXPECT_EQ(outcome.status, 0) << "A harmless edit must pass.\n" << outcome;
  }
  const Value report = outcome.out.empty() ? Value() : outcome.json();
  const std::vector<std::string> files = mapped(report["coverage"].items(), [](const Value& row) {
    return std::string(row["file"].as_string());
  });
  const std::set<std::string>& changed = repository.changed_files();
  EXPECT_EQ(files, std::vector(changed.begin(), changed.end())) << "Each file must have one row.";
}

TEST(RandomRepositories, ABreakStopsAHarmlessEditPassesAndEachChangedFileHasOneRow) {
  const char* chosen = std::getenv("SEMPROOF_SEEDS");
  const std::vector<std::string_view> range = split(chosen != nullptr ? chosen : "1-150", '-');
  const std::int64_t last = parse_integer(range.back()).value();
  for (std::int64_t seed = parse_integer(range.front()).value(); seed <= last; ++seed) {
    const RandomRepository repository(static_cast<std::uint32_t>(seed));
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + repository.story());
    hold_to_the_laws(repository);
  }
}

}  // namespace
}  // namespace semproof::testing
