// What the configuration and a package's privacy ask of a branch.

#include "tests/gates/check/fixture.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

constexpr std::string_view kBase = R"({"enum": ["draft", "paid"]})";

TEST_F(Check, ALoweredRuleIsShownAndCannotHideItself) {
  configure("rules: {value-accepted: {level: patch}}");
  box.fork();
  change(kNarrow);
  declare("patch");
  configure(
      "rules:\n  value-accepted: {level: minor}\n  value-refused: {level: patch}\n"
      "  rule-lowered: {severity: note}");
  const Value lowered = box.report({"check"}).finding("rule-lowered");
  EXPECT_EQ(lowered["severity"].as_string(), "warning");
  EXPECT_TRUE(
      ends(check(), 0,
           {"semproof.yaml:4", "lowers `value-refused` to the level patch", "2 lowered rules"}));
}

TEST_F(Check, AServiceDeclaresNothingAndMayNotBreak) {
  box.remove(".changeset/config.json");
  box.write("package.json", R"({"name": "api", "version": "0.1.0", "private": true})");
  box.commit();
  EXPECT_TRUE(ends(box.run_semproof({"init"}), 0));
  EXPECT_NE(box.read("semproof.yaml").find("preset: service"), std::string::npos);
  box.fork();
  change(kWide);
  EXPECT_TRUE(ends(check(), 0));
  change(kNarrow);
  box.write("package.json", R"({"name": "api", "version": "9.0.0", "private": true})");
  EXPECT_TRUE(ends(check({"--skip-changeset"}), 1, {"error", "value-refused", "waivers"}));
  const Value print = box.report({"check"}).finding("value-refused")["fingerprint"];
  configure("preset: service\nwaivers: [{reason: Unused., fingerprint: " + to_json(print) + "}]");
  EXPECT_TRUE(ends(check(), 0));
}

TEST_F(Check, ABranchThatDropsTheServicePresetIsStillHeldToIt) {
  box.write("package.json", R"({"name": "api", "version": "1.2.0", "private": true})");
  configure("preset: service");
  box.fork();
  box.remove("semproof.yaml");
  EXPECT_TRUE(ends(check(), 0, {"config-changed"}));
  change(kNarrow);
  EXPECT_TRUE(ends(check(), 1, {"value-refused", "the base has `preset: service`"}));
}

TEST_F(Check, AnEmptyChangesetStandsForNoReleaseAndCoversNoChange) {
  configure("changesets: {required: packages}");
  box.write(".changeset/config.json", R"({"changedFilePatterns": ["src/**", "!src/*.test.js"]})");
  box.fork();
  box.write("src/a.test.js", "1");
  EXPECT_TRUE(ends(check(), 0));
  box.write("src/a.js", "1");
  EXPECT_TRUE(ends(check(), 1, {"changeset-missing"}));
  box.write(".changeset/a.md", "---\n---\n");
  EXPECT_TRUE(ends(check(), 0));
  change(kWide);
  EXPECT_TRUE(ends(check(), 1, {"changeset-missing"}));
}

TEST_F(Check, ANestedOrSameNamedPrivateManifestExcusesNothing) {
  box.write("hooks/package.json", R"({"name": "api-hooks", "private": true})");
  box.write("hooks/a.schema.json", kWide);
  box.write("twin/package.json", R"({"name": "api", "private": true})");
  box.write("twin/a.schema.json", kWide);
  box.fork();
  for (const char* file : {"hooks/a.schema.json", "twin/a.schema.json"}) {
    box.write(file, kNarrow);
    EXPECT_TRUE(ends(check(), 1, {"api needs a major"})) << file;
    box.git({"checkout", "--quiet", file});
  }
}

TEST_F(Check, APrivateProjectThatIsNotPublishedStaysItsOwn) {
  box.write("package.json", R"({"name": "api", "version": "1.2.0", "files": ["*.json"]})");
  box.write("site/package.json", R"({"name": "site", "private": true})");
  box.write("site/a.schema.json", kWide);
  box.fork();
  box.write("site/a.schema.json", kNarrow);
  EXPECT_TRUE(ends(check(), 0, {"site needs a major release, but it is private"}));
}

TEST_F(Check, TheWrittenChangesetHasNoControlBytes) {
  change(R"({"properties": {"a\u001b[31m": {}}})");
  box.fork();
  change("{}");
  const Value report = box.report({"changeset", "write", "--summary", "One\x07.\nTwo."}).json();
  const std::string text = box.read(report["file"].as_string());
  EXPECT_EQ(text.find_first_of("\x1b\x07"), std::string::npos) << text;
  EXPECT_NE(text.find(".\nTwo."), std::string::npos) << text;
}

TEST_F(Check, RulesAndWaiversCountInDiff) {
  box.write("schemas/a.schema.json", kWide);
  box.fork();
  box.write("schemas/a.schema.json", kBase);
  const std::vector<std::string> diff{"diff", "main:schemas", "schemas"};
  EXPECT_TRUE(ends(box.run_semproof(diff), 1));
  configure("rules: {value-refused: {level: minor}}");
  EXPECT_TRUE(ends(box.run_semproof(diff), 0, {"level minor"}));
  configure("rules: {value-refuse: {level: minor}}");
  EXPECT_TRUE(ends(box.run_semproof(diff), 2, {"did you mean `value-refused`"}));
  for (const auto& command : {diff, std::vector<std::string>{"check"}}) {
    configure("");
    const std::string waiver = "waivers: [{reason: Unused., fingerprint: " +
                               to_json(box.report(command).finding("value-refused")["fingerprint"]);
    configure(waiver + "}]");
    EXPECT_TRUE(ends(box.run_semproof(diff), 0, {"Unused."}));
    configure(waiver + ", expires: 2001-01-01}]");
    EXPECT_TRUE(ends(box.run_semproof(diff), 1, {"waiver-expired"}));
  }
}

}  // namespace
}  // namespace semproof::testing
