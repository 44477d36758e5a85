#include <gtest/gtest.h>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

void configure(const Sandbox& box, const std::string& gates) {
  box.write("semproof.yaml", "version: 1\ngates:\n" + gates);
}

void prepare(const Sandbox& box) {
  configure(box, R"(  - {name: unit, run: echo unit, paths: ["src/**"]}
  - {name: docs, run: echo docs, paths: ["docs/**"]}
  - {name: always, run: echo always}
  - {name: lost, run: echo lost, paths: ["nowhere/**"]}
)");
  box.write("src/a.c", "a");
  box.write("docs/a.md", "a");
  box.fork();
}

TEST(GatesList, RenamesDeletionsAndUntrackedFilesSelectGates) {
  const Sandbox box;
  prepare(box);
  EXPECT_EQ(box.run_semproof({"gates", "list", "--commands"}).out, "echo always\n");
  box.write("src/$(touch x) \"odd\"\n.c", "");
  EXPECT_EQ(box.run_semproof({"gates", "list", "--commands"}).out, "echo unit\necho always\n");
  box.git({"mv", "docs/a.md", "a.md"});
  EXPECT_TRUE(ends(box.run_semproof({"gates", "list"}), 0, {"docs/a.md", "gate-unreachable"}));
  EXPECT_TRUE(ends(box.run_semproof({"gates", "run"}), 0));
  EXPECT_FALSE(box.exists("x"));
}

TEST(GatesRun, NeedsOrderGatesAndARedOneStopsItsDependants) {
  const Sandbox box;
  configure(box, R"(  - {name: second, run: test -f built && touch used, needs: first}
  - {name: first, run: test ! -f broken && touch built}
)");
  box.write(".gitignore", "built\nused\n");
  box.fork();
  EXPECT_TRUE(ends(box.run_semproof({"gates", "run"}), 0));
  box.remove("used");
  box.write("broken", "");
  EXPECT_TRUE(ends(box.run_semproof({"gates", "run"}), 1, {"gate-failed"}));
  EXPECT_FALSE(box.exists("used"));
}

TEST(GatesRun, StatusThreeIsNotMeasuredUnlessSomethingFailed) {
  const Sandbox box;
  configure(box, "  - {name: blind, run: exit 3}\n");
  box.fork();
  EXPECT_TRUE(ends(box.run_semproof({"gates", "run"}), 3));
  configure(box, "  - {name: blind, run: exit 3}\n  - {name: red, run: echo why; exit 1}\n");
  EXPECT_TRUE(ends(box.run_semproof({"gates", "run"}), 1, {"why"}));
  EXPECT_TRUE(ends(box.run_semproof({"gates", "run", "--no-exec"}), 3));
  configure(box, "  - {name: slow, run: sleep 600, timeout: 0.1}\n");
  EXPECT_TRUE(ends(box.run_semproof({"gates", "run"}), 1, {"time"}));
}

TEST(GatesRun, TwoRunsAtOnceKeepTheirOwnLogsAndRecords) {
  const Sandbox box;
  // The first run's gate starts the second, so that they are sure to overlap.
  box.write("gate.sh", R"(echo "run ${INNER:-outer}"
test -n "$INNER" || { INNER=inner "$1" gates run -q --format json > .git/inner.json; exit 1; })");
  configure(box, "  - {name: a, run: sh gate.sh " + build_path("bin/semproof") + "}\n");
  box.fork();
  const Value outer = box.report({"gates", "run"}).json();
  const Value inner = json(box.read(".git/inner.json"));
  const auto exit_in_record = [&](const Value& report) {
    return json(box.read(report["record"].as_string()))["gates"].items()[0]["exit"].as_integer();
  };
  EXPECT_EQ(box.read(outer["subjects"].items()[0]["log"].as_string()), "run outer\n");
  EXPECT_EQ(box.read(inner["subjects"].items()[0]["log"].as_string()), "run inner\n");
  EXPECT_EQ(outer["record"].as_string(), ".semproof/run.json");
  EXPECT_EQ(exit_in_record(outer), 1);
  EXPECT_EQ(exit_in_record(inner), 0);
}

TEST(GatesRun, AnInterruptEndsTheChildren) {
  const Sandbox box;
  configure(box, "  - {name: slow, run: 'echo $$ > pid; kill -INT $PPID; exec sleep 600'}\n");
  box.fork();
  EXPECT_EQ(box.run_semproof({"gates", "run"}).status, 130);
  EXPECT_TRUE(
      ends(box.run({"sh", "-c",
                    "while grep -qs '^State:.[^Z]' /proc/$(cat pid)/status; do sleep 0.05; done"}),
           0));
}

TEST(GatesRun, BadConfigurationsAreRefused) {
  const Sandbox box;
  prepare(box);
  EXPECT_TRUE(ends(box.run_semproof({"gates", "run", "unti"}), 2, {"unit"}));
  for (const auto& [gates, cause] :
       {std::pair{"  - {name: a, run: x, needs: b}\n  - {name: b, run: x, needs: a}\n", "cycle"},
        {"  - {name: a, run: x, needs: ghost}\n", "ghost"},
        {"  - {name: a, run: x, paths: 'src/[a'}\n", "src/[a"}}) {
    configure(box, gates);
    EXPECT_TRUE(ends(box.run_semproof({"gates", "list"}), 2, {"semproof.yaml:", cause}));
  }
}

TEST(GatesReconcile, RecordsCoverTheOwedGatesOfThisTreeOnly) {
  const Sandbox box;
  const Sandbox records;
  prepare(box);
  box.write("src/a.c", "b");
  const std::string one = records.path("1.json");
  const std::string two = records.path("2.json");
  EXPECT_NE(box.run_semproof({"gates", "run", "--shard=1/2", "--record", one}).status, 1);
  EXPECT_NE(box.run_semproof({"gates", "run", "--shard=2/2", "--record", two}).status, 1);
  const std::vector<std::string> both{"gates", "reconcile", "--ran", one, "--ran", two};
  EXPECT_TRUE(ends(box.run_semproof(both), 0, {"2 derived, 2 run, 0 NOT-MEASURED"}));
  EXPECT_TRUE(ends(box.run_semproof({"gates", "reconcile", "--ran", one}), 1, {"gate-unrun"}));
  box.write("src/a.c", "c");
  EXPECT_TRUE(ends(box.run_semproof(both), 1, {"record-stale"}));
}

TEST(GatesReconcile, ReadsPlainLines) {
  const Sandbox box;
  prepare(box);
  for (const int status : {0, 1, 3}) {
    box.write("ran.txt", "echo always :: exit " + std::to_string(status) + "\r\n");
    EXPECT_TRUE(ends(box.run_semproof({"gates", "reconcile", "--ran=ran.txt"}), status));
  }
}

TEST(Init, ImportsTheStepsOfWorkflows) {
  const Sandbox box;
  box.write(".github/workflows/ci.yml", R"(on: {pull_request: {paths: ["src/**"]}}
jobs: {test: {steps: [{uses: actions/checkout@v4}, {name: Unit, run: make test}]}}
)");
  box.write("src/a.c", "a");
  box.fork();
  EXPECT_TRUE(ends(box.run_semproof({"init", "--workflows"}), 0));
  EXPECT_EQ(box.run_semproof({"gates", "list", "--commands"}).out, "");
  box.write("src/a.c", "b");
  EXPECT_EQ(box.run_semproof({"gates", "list", "--commands"}).out, "make test\n");
}

TEST(Init, AnImportedStepKeepsItsMeaningAndADeploymentIsLeftOut) {
  const Sandbox box;
  box.write(".github/workflows/ci.yml", R"(on: [push]
env: {WANTED: "1"}
defaults: {run: {working-directory: src}}
jobs:
  test: {steps: [{name: green, run: '[[ $WANTED == 1 && -f a.c ]]'}, {name: red, shell: bash, run: false | cat}]}
  deploy: {if: always(), steps: [{run: touch ../deployed}]}
)");
  box.write("src/a.c", "a");
  box.fork();
  EXPECT_TRUE(ends(box.run_semproof({"init", "--workflows"}), 0, {"not imported", "deploy"}));
  EXPECT_TRUE(ends(box.run_semproof({"gates", "run", "green"}), 0));
  EXPECT_TRUE(ends(box.run_semproof({"gates", "run"}), 1));
  EXPECT_FALSE(box.exists("deployed"));
}

TEST(GatesList, AnchoredAndNegativePathsWorkAndADroppedGateIsNamed) {
  const Sandbox box;
  prepare(box);
  configure(
      box,
      "  - {name: a, run: one, paths: /src/**.c}\n  - {name: b, run: two, paths: '!docs/**'}\n");
  box.write("src/a.c", "b");
  EXPECT_EQ(box.run_semproof({"gates", "list", "--commands"}).out, "one\ntwo\n");
  EXPECT_TRUE(box.run_semproof({"gates", "list"}).says("gate-dropped"));
  EXPECT_TRUE(ends(box.run_semproof({"fence", "--forbid=/src"}), 1));
}

TEST(GatesReconcile, AModeOrAnEmptyFileMakesAnotherTreeAndAReportDoesNot) {
  const Sandbox box;
  prepare(box);
  const std::vector<std::string> reconcile{"gates", "reconcile", "--ran=.semproof/run.json"};
  box.run_semproof({"gates", "run", "--report=junit=out.xml"});
  EXPECT_TRUE(ends(box.run_semproof(reconcile), 0));
  box.write("empty.py", "");
  EXPECT_TRUE(ends(box.run_semproof(reconcile), 1, {"record-stale"}));
  box.remove("empty.py");
  box.run({"chmod", "+x", "semproof.yaml"});
  EXPECT_TRUE(ends(box.run_semproof(reconcile), 1, {"record-stale"}));
}

TEST(Shards, MergedTheyEqualOneRunAndAloneTheyAreNotMeasured) {
  const Sandbox box;
  for (int index = 0; index < 12; ++index) {
    const std::string name = std::to_string(index) + ".json";
    box.write("old/" + name, R"({"type": "string"})");
    box.write("new/" + name,
              R"({"type": "string", "minLength": )" + std::to_string(index % 3) + "}");
  }
  box.write("s.json", R"({"properties": {"minLength": {"const": 0}}})");
  for (const std::vector<std::string>& command :
       {std::vector<std::string>{"diff", "old", "new"}, {"validate", "-s", "s.json", "new"}}) {
    for (const std::string shard : {"1", "2"}) {
      std::vector<std::string> part = command;
      part.push_back("--shard=" + shard + "/2");
      box.write(shard + ".json", box.report(part).out);
    }
    const Value whole = box.report(command).json();
    const Value merged = box.report({"merge", "1.json", "2.json"}).json();
    EXPECT_FALSE(whole["findings"].items().empty());
    EXPECT_EQ(to_json(merged["findings"]), to_json(whole["findings"]));
    EXPECT_EQ(to_json(merged["subjects"]), to_json(whole["subjects"]));
  }
  box.write("1.json", box.report({"diff", "old", "old", "--shard=1/2"}).out);
  EXPECT_TRUE(ends(box.run_semproof({"merge", "1.json"}), 3, {"shard-missing"}));
}

}  // namespace
}  // namespace semproof::testing
