#include <gtest/gtest.h>

#include "gates/config/config.h"
#include "gates/config/sections/contracts.h"
#include "gates/config/sections/coverage.h"
#include "gates/config/sections/fence.h"
#include "gates/config/sections/rules.h"
#include "validator/base/error.h"
#include "validator/document/reader.h"

namespace semproof {
namespace {

Config config_of(const std::string& text, const std::string& file = "api/semproof.yaml") {
  return Config::from_document(read_document("version: 1\n" + text, file));
}

TEST(Settings, AListOfContractsEndsDiscoveryUnlessItIsAskedFor) {
  EXPECT_TRUE(Config().get<ContractSettings>().discovers);
  EXPECT_FALSE(config_of("contracts: []").get<ContractSettings>().discovers);
  EXPECT_TRUE(config_of("contracts: []\ndiscover: true").get<ContractSettings>().discovers);
}

TEST(Settings, TheLastIrrelevantGlobThatCoversAPathDecides) {
  const Config config = config_of("irrelevant: [samples, '!samples/*.json']\nunmeasured: warn");
  const auto& coverage = config.get<CoverageSettings>();
  EXPECT_EQ(coverage.unmeasured, Unmeasured::kWarn);
  EXPECT_EQ(coverage.irrelevant.lists("api/samples/a.ts"), true);
  EXPECT_EQ(coverage.irrelevant.lists("api/samples/a.json"), false);
  EXPECT_EQ(coverage.irrelevant.lists("samples/a.ts"), std::nullopt);
}

TEST(Settings, AMalformedGlobStopsOnlyItsOwnSectionAndHasAPlace) {
  const Config config = config_of("fence:\n  within: ['a[']\nrules: {a-rule: {level: patch}}");
  EXPECT_EQ(config.get<RuleSettings>().of("a-rule").level, Level::kPatch);
  try {
    ADD_FAILURE() << config.get<FenceSettings>().within.size();
  } catch (const InputError& error) {
    EXPECT_EQ(to_string(error.location()), "api/semproof.yaml:3:12");
  }
}

TEST(Settings, PathsFollowARenamedFile) {
  Config config = config_of("fence: {ledgers: codes.json}");
  EXPECT_EQ(config.get<FenceSettings>().ledgers.at(0), "api/codes.json");
  config.rename("semproof.yaml");
  EXPECT_EQ(config.get<FenceSettings>().ledgers.at(0), "codes.json");
}

TEST(Settings, SectionsAreComparedByWhatTheySay) {
  const Config flow = config_of("rules: {a: {level: patch}}\nbase: main");
  const Config block = config_of("rules:\n  a:\n    level: patch\n");
  EXPECT_TRUE(flow.same_section(block, "rules"));
  EXPECT_FALSE(flow.same_section(block, "base"));
}

}  // namespace
}  // namespace semproof
