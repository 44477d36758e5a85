#include "tests/gates/check/fixture.h"

namespace semproof::testing {
namespace {

TEST_F(Check, ANarrowingNeedsMajorAndAWideningMinor) {
  box.fork();
  change(kNarrow);
  declare("minor");
  EXPECT_TRUE(ends(check(), 1, {"level-understated", "major"}));
  declare("major");
  EXPECT_TRUE(ends(check(), 0));
  change(kWide);
  declare("patch");
  EXPECT_TRUE(ends(check(), 1, {"level-understated"}));
}

TEST_F(Check, WhatReachedTheBaseAfterTheForkIsNotBlamedOnTheBranch) {
  box.fork();
  box.write("notes.txt", "unrelated");
  box.commit();
  box.git({"checkout", "--quiet", "main"});
  change(kWide);
  box.commit();
  box.git({"checkout", "--quiet", "change"});
  EXPECT_TRUE(ends(check({"--base", "main"}), 0, {"level none"}));
}

TEST_F(Check, AChangesetOfTheBaseDoesNotCoverTheBranch) {
  declare("major");
  box.fork();
  change(kNarrow);
  EXPECT_TRUE(ends(check(), 1, {"changeset-missing"}));
  box.git({"mv", ".changeset/a.md", ".changeset/b.md"});
  EXPECT_TRUE(ends(check(), 1));
  EXPECT_TRUE(ends(check({"--skip-changeset"}), 0));
  box.write(".changeset/c.md", "---\napi: minor\n---\nAnother.\n");
  EXPECT_TRUE(ends(check({"--skip-changeset"}), 1, {"level-understated"}));
}

TEST_F(Check, ADeletedContractBreaks) {
  box.fork();
  box.remove("order.schema.json");
  declare("minor");
  EXPECT_TRUE(ends(check(), 1, {"schema-removed"}));
}

TEST_F(Check, AChangeToAReferencedFileIsSeen) {
  configure("contracts: [{path: order.schema.json}]");
  change(R"({"$ref": "parts/state.json"})");
  box.write("parts/state.json", kWide);
  box.fork();
  box.write("parts/state.json", kNarrow);
  declare("patch");
  EXPECT_TRUE(ends(check(), 1, {"value-refused"}));
  box.git({"add", "--all"});
  EXPECT_TRUE(ends(check({"--staged"}), 1, {"value-refused"}));
}

TEST_F(Check, DroppingAContractFromTheConfigurationHidesNothing) {
  configure("contracts: [{path: order.schema.json}, {path: b.json}]");
  box.write("b.json", kWide);
  box.fork();
  configure("contracts: [{path: b.json}]");
  change(kNarrow);
  EXPECT_TRUE(ends(check(), 1, {"config-changed", "value-refused"}));
}

TEST_F(Check, NeitherANewConfigurationNorADroppedGeneratorHidesABreak) {
  box.write("b.json", kWide);
  box.fork();
  configure("contracts: [{path: b.json}]");
  change(kNarrow);
  EXPECT_TRUE(ends(check(), 1, {"value-refused"}));
  configure("contracts: [{path: out.json, generate: cp order.schema.json out.json}]");
  change(kWide);
  const std::string base = box.commit();
  configure("contracts: [{path: b.json}]");
  change(kNarrow);
  EXPECT_TRUE(ends(check({"--base", base}), 1, {"value-refused"}));
}

TEST_F(Check, LinksAreFollowed) {
  configure("contracts: [{path: schemas}]");
  box.write("schemas/own.schema.json", kWide);
  box.write("shared/a.schema.json", kWide);
  box.run({"sh", "-c",
           "ln -s ../order.schema.json schemas/b.schema.json && ln -s ../shared schemas/v1"});
  box.fork();
  change(kNarrow);
  box.write("shared/a.schema.json", kNarrow);
  box.git({"add", "--all"});
  for (const char* option : {"--staged", "--verbose"}) {
    EXPECT_TRUE(ends(check({option}), 1, {"schemas/b.schema.json", "schemas/v1/a.schema.json"}));
  }
}

TEST_F(Check, AChangedSubmoduleOrAMistypedPathIsNotMeasured) {
  const Sandbox library;
  library.write("a.schema.json", kWide);
  library.commit();
  configure("contracts: [{path: [order.schema.json, schemas]}]");
  box.write("schemas/own.schema.json", kWide);
  box.commit();
  box.git({"-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library.root(),
           "schemas/shared"});
  box.fork();
  EXPECT_TRUE(ends(check(), 0));
  configure("contracts: [{path: [order.schema.json, schmeas]}]");
  EXPECT_TRUE(ends(check(), 3, {"schmeas"}));
  box.git({"checkout", "--quiet", "semproof.yaml"});
  box.write("schemas/shared/a.schema.json", kNarrow);
  EXPECT_TRUE(ends(check(), 3, {"submodule"}));
  EXPECT_TRUE(ends(box.run_semproof({"fence", "--forbid=schemas/shared/**"}), 1));
}

TEST_F(Check, EachApiAnswersForItsOwnVersion) {
  const auto api = [&](const std::string& file, const std::string& version,
                       const std::string& paths) {
    box.write(file, "{openapi: 3.0.3, info: {version: " + version + "}, paths: {" + paths + "}}");
  };
  box.remove(".changeset/config.json");
  api("a.yaml", "1.0.0", "/a: {get: {}}");
  api("b.yaml", "1.0.0", "/b: {get: {}}");
  box.fork();
  api("a.yaml", "2.0.0", "/a: {get: {}}");
  api("b.yaml", "1.0.0", "");
  EXPECT_TRUE(ends(check(), 1));
  api("b.yaml", "2.0.0", "");
  EXPECT_TRUE(ends(check(), 0));
  box.write("package.json", R"({"name": "api", "version": "1.2.1"})");
  EXPECT_TRUE(ends(check(), 1, {"set the version to 2.0.0"}));
}

TEST_F(Check, StagedJudgesTheIndexAlone) {
  box.fork();
  change(kNarrow);
  EXPECT_TRUE(ends(check({"--staged"}), 0));
  box.git({"add", "order.schema.json"});
  declare("major");
  EXPECT_TRUE(ends(check({"--staged"}), 1, {"changeset-missing"}));
  box.git({"add", "--all"});
  EXPECT_TRUE(ends(check({"--staged"}), 0));
}

TEST_F(Check, BelowOneABreakIsMinor) {
  box.write("package.json", R"({"name": "api", "version": "0.4.1"})");
  box.fork();
  change(kNarrow);
  declare("minor");
  EXPECT_TRUE(ends(check(), 0, {"0.5.0"}));
}

TEST_F(Check, APrivatePackageNeedDeclareNothingButMayNotUnderstate) {
  box.write("package.json", R"({"name": "api", "version": "1.0.0", "private": true})");
  box.fork();
  change(kNarrow);
  EXPECT_TRUE(ends(check(), 0, {"release-exempt", "`package`"}));
  EXPECT_TRUE(ends(check({"--declared=patch"}), 1, {"level-understated"}));
  declare("minor");
  EXPECT_TRUE(ends(check(), 1, {"level-understated"}));
}

TEST_F(Check, AFixedGroupDoesNotExcuseWhatAPrivatePackageDeclares) {
  box.write("package.json", R"({"name": "root", "private": true, "workspaces": ["p/*"]})");
  box.write("p/a/package.json", R"({"name": "a", "version": "1.0.0"})");
  box.write("p/b/package.json", R"({"name": "b", "version": "1.0.0", "private": true})");
  box.write(".changeset/config.json", R"({"fixed": [["a", "b"]]})");
  box.write("p/b/a.schema.json", kWide);
  box.fork();
  box.write("p/b/a.schema.json", kNarrow);
  box.write(".changeset/a.md", "---\na: minor\nb: patch\n---\nA change.\n");
  EXPECT_TRUE(ends(check(), 1, {"b needs a major release"}));
}

TEST_F(Check, TheLaunchWindowShipsBreaksAsMinorAndRefusesMajor) {
  configure("policy: launch-window");
  box.fork();
  change(kNarrow);
  declare("minor");
  EXPECT_TRUE(ends(check(), 0));
  declare("major");
  EXPECT_TRUE(ends(check(), 1, {"major-refused"}));
  EXPECT_TRUE(ends(check({"--allow-major"}), 0));
}

TEST_F(Check, ARuleMayBeGivenAnotherLevel) {
  configure("rules: {value-accepted: {level: patch}}");
  box.fork();
  change(kWide);
  declare("patch");
  EXPECT_TRUE(ends(check(), 0));
}

TEST_F(Check, OverstatingIsANoteUnlessItIsRefused) {
  box.fork();
  change(kWide);
  declare("major");
  EXPECT_TRUE(ends(check(), 0, {"level-overstated"}));
  configure("changesets: {overstating: refuse}");
  EXPECT_TRUE(ends(check(), 1, {"level-overstated"}));
}

TEST_F(Check, ADeclarationMustBeTrueAndAgreeWithThePullRequest) {
  box.fork();
  change(kNarrow);
  declare("major", "Contract: widening");
  EXPECT_TRUE(ends(check(), 1, {"declaration-untrue"}));
  declare("major", "Contract: narrowing");
  EXPECT_TRUE(ends(check({"--pr-body", box.write("pr", "Contract: narrowing")}), 0));
  EXPECT_TRUE(ends(check({"--pr-body", box.write("pr", "Contract: none")}), 1));
}

TEST_F(Check, ABreakNeedsItsMigrationStatementWhereThatIsAsked) {
  configure("changesets: {migration: true, registry: migrations.txt}");
  box.write("migrations.txt", "older-step\n");
  box.fork();
  change(kNarrow);
  declare("major");
  EXPECT_TRUE(ends(check(), 1, {"migration-missing"}));
  declare("major", "<!-- adr-0087: registered drop-drafts -->");
  EXPECT_TRUE(ends(check(), 1, {"migration-untrue"}));
  box.write("migrations.txt", "older-step\ndrop-drafts\n");
  EXPECT_TRUE(ends(check(), 0));
}

TEST_F(Check, BadChangesetsFail) {
  box.fork();
  box.write(".changeset/a.md", "---\napii: patch\n---\nText.\n");
  EXPECT_TRUE(ends(check(), 1, {"package-unknown", "api"}));
  box.write(".changeset/a.md", "---\n---\nText.\n");
  configure("changesets: {empty: refuse}");
  EXPECT_TRUE(ends(check(), 1, {"changeset-empty"}));
  declare("huge");
  EXPECT_TRUE(ends(check(), 1, {"a.md:2", "changeset-unreadable"}));
}

TEST_F(Check, WithoutChangesetsTheVersionOrAFlagDeclares) {
  box.remove(".changeset/config.json");
  box.fork();
  change(kNarrow);
  box.write("package.json", R"({"name": "api", "version": "1.3.0"})");
  EXPECT_TRUE(ends(check(), 1, {"level-understated"}));
  EXPECT_TRUE(ends(check({"--declared=major"}), 0));
  box.write("package.json", R"({"name": "api", "version": "2.0.0"})");
  EXPECT_TRUE(ends(check(), 0));
}

TEST_F(Check, AWaiverExcusesOneFindingWhileItIsFreshAndUsed) {
  box.fork();
  change(kNarrow);
  declare("patch");
  const std::string print(
      box.report({"check"}).finding("value-refused")["fingerprint"].as_string());
  const std::string waiver = "waivers: [{reason: never sent, fingerprint: '" + print + "'";
  configure(waiver + "}]");
  change("\n\n" + std::string(kNarrow));
  EXPECT_TRUE(ends(check(), 0));
  configure(waiver + ", expires: 2001-01-01}]");
  EXPECT_TRUE(ends(check(), 1, {"waiver-expired"}));
  configure(waiver + "}]");
  change(R"({"enum": ["draft", "paid"]})");
  EXPECT_TRUE(ends(check(), 1, {"waiver-stale"}));
}

TEST_F(Check, GeneratedContractsAreBuiltOnBothSides) {
  configure("contracts: [{path: out, generate: 'mkdir -p out && cp source.txt out/a.json'}]");
  box.write("source.txt", kWide);
  box.fork();
  box.write("source.txt", kNarrow);
  declare("minor");
  EXPECT_TRUE(ends(check(), 1, {"value-refused"}));
  EXPECT_TRUE(ends(check({"--no-exec"}), 3));
  declare("major");
  EXPECT_TRUE(ends(check({"--no-exec"}), 3));
  box.remove(".changeset/a.md");
  EXPECT_TRUE(ends(check({"--no-exec", "--skip-changeset"}), 3));
}

TEST_F(Check, ABaselineStandsInForTheMergeBase) {
  configure("contracts: [{path: order.schema.json, baseline: released}]");
  box.write("released/order.schema.json", kWide);
  box.fork();
  declare("minor");
  EXPECT_TRUE(ends(check(), 1, {"\"sent\""}));
}

TEST_F(Check, AnUndecidedChangeIsNotAPass) {
  change(R"({"type": "string", "pattern": "^(a+)b\\1$"})");
  box.fork();
  change(R"({"type": "string", "pattern": "^(a+)(?:b)\\1(?:)$"})");
  declare("patch");
  EXPECT_TRUE(ends(check(), 3, {"undecided"}));
}

TEST_F(Check, AMissingHistoryIsNamedWithItsRemedy) {
  EXPECT_TRUE(ends(check(), 3, {"not inside a git repository"}));
  box.fork();
  EXPECT_TRUE(ends(check({"--base=nowhere"}), 2, {"nowhere"}));
  EXPECT_TRUE(ends(check({"--base=--output=stolen"}), 2));
  EXPECT_FALSE(box.exists("stolen"));
  change(kNarrow);
  box.commit();
  const Sandbox clone;
  clone.git({"clone", "--quiet", "--depth=1", "--no-single-branch", "file://" + box.root(), "."});
  EXPECT_TRUE(ends(clone.run_semproof({"check", "--base=origin/main"}), 3, {"shallow"}));
}

TEST_F(Check, InitWritesWhatItFindsAndAMisspeltKeyGetsASuggestion) {
  box.fork();
  EXPECT_TRUE(ends(box.run_semproof({"init"}), 0));
  EXPECT_NE(box.read("semproof.yaml").find("order.schema.json"), std::string::npos);
  EXPECT_TRUE(ends(check(), 0));
  configure("contract: []");
  EXPECT_TRUE(ends(check(), 2, {"semproof.yaml:2", "contracts"}));
}

TEST_F(Check, UsersTextStaysTextInEveryFormat) {
  change(R"({"enum": ["<script>x</script>]]>|\n::error::\u001b[2J", "paid"]})");
  box.fork();
  change(kNarrow);
  for (const std::string format : {"text", "markdown", "junit", "github", "html"}) {
    const Outcome outcome = check({"--format", format});
    EXPECT_TRUE(ends(outcome, 1, {"script"})) << format;
    EXPECT_FALSE(outcome.says("\x1b") || outcome.says("\n::error::\\")) << format;
    EXPECT_FALSE((format == "html" || format == "junit") && outcome.says("<script>x")) << format;
  }
}

TEST_F(Check, TheReviewFitsAPullRequestComment) {
  std::string properties = R"("z": {})";
  for (int index = 0; index < 2000; ++index) {
    properties += ", \"property_with_a_long_name_" + std::to_string(index) + "\": {}";
  }
  change(R"({"properties": {)" + properties + "}}");
  box.fork();
  change(R"({"properties": {"z": {}}})");
  const Outcome outcome = check({"--format=markdown"});
  EXPECT_TRUE(ends(outcome, 1, {"## Contract review", "①", "②", "③", "VERDICT: FAIL"}));
  EXPECT_LE(outcome.out.size(), 65536U);
}

}  // namespace
}  // namespace semproof::testing
