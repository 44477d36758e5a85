// Git as teams use it: whatever state the repository is in, `check` sees the branch's own change.

#include <cstdlib>

#include "tests/gates/check/fixture.h"
#include "tests/support/places.h"
#include "validator/base/text.h"

namespace semproof::testing {
namespace {

constexpr std::string_view kBreak = "value-refused";

class Git : public Check {
 protected:
  /// Runs shell lines with semproof on the PATH. They stop at the first that fails.
  Outcome shell(const std::string& lines) const {
    return box.run({"bash", "-ec", lines}, {},
                   {"PATH=" + build_path("bin") + ":" + std::getenv("PATH"),
                    "ASIDE=" + aside.root(), "GIT_ALLOW_PROTOCOL=file"});
  }
  void prepare(const std::string& lines) const { ASSERT_TRUE(ends(shell(lines), 0)); }

  /// The status is the same for the work tree and for the index.
  void expect_both(int status, std::initializer_list<std::string_view> texts = {}) const {
    EXPECT_TRUE(ends(check(), status, texts));
    EXPECT_TRUE(ends(check({"--staged"}), status, texts));
  }

  void fork_and_break() const {
    box.fork();
    change(kNarrow);
    box.commit();
  }

  /// A hook that runs `check --staged` in `folder`, and leaves its output in `$ASIDE/hook`.
  void install_hook(const std::string& name, const std::string& folder) const {
    box.write(".git/hooks/" + name,
              "#!/bin/sh\ncd " + folder + "\nsemproof check --staged >\"$ASIDE/hook\" 2>&1\n");
    prepare("chmod +x .git/hooks/" + name);
  }

  /// How often a command starts git, by git's own trace.
  std::size_t git_runs(const std::string& command, std::string_view kind = "") const {
    aside.write("trace", "");
    shell("GIT_TRACE=$ASIDE/trace " + command);
    return split(aside.read("trace"), "built-in: git " + std::string(kind)).size() - 1;
  }

  Sandbox aside;
};

TEST_F(Git, WhatASparseCheckoutLeavesOutIsStillMeasured) {
  box.write("lib/deep.schema.json", kWide);
  box.write("web/page.txt", "");
  box.fork();
  box.write("lib/deep.schema.json", kNarrow);
  box.commit();
  for (const std::string mode :
       {"--no-sparse-index web", "--sparse-index web", "--no-cone /web/"}) {
    prepare("git sparse-checkout set " + mode + "; test ! -e lib");
    expect_both(1, {"lib/deep.schema.json", kBreak});
  }
}

TEST_F(Git, ASparseCheckoutRemovesNoContractAndACommandSeesEveryFile) {
  box.write("lib/source.txt", kWide);
  box.write("lib/deep.schema.json", kWide);
  configure("contracts: [{path: lib}, {path: built.json, generate: cp lib/source.txt built.json}]");
  box.fork();
  prepare("git sparse-checkout set .changeset; test ! -e lib");
  expect_both(0);
}

TEST_F(Git, DuringAMergeTheBasesChangesAreNotTheBranchs) {
  box.fork();
  box.write("README.md", "Mine.");
  box.commit();
  box.git({"checkout", "--quiet", "main"});
  change(kNarrow);
  box.commit();
  prepare("git checkout -q change; git merge -q --no-commit --no-ff main");
  expect_both(0);
  prepare("git merge --abort");
  install_hook("pre-merge-commit", ".");
  EXPECT_TRUE(ends(shell("git merge -q --no-edit main"), 0)) << aside.read("hook");
}

TEST_F(Git, WhatIsMergedInFromAnotherBranchIsTheBranchs) {
  fork_and_break();
  prepare("git checkout -qb mine main; git merge -q --no-commit --no-ff change");
  expect_both(1, {kBreak});
}

TEST_F(Git, AnIndexWithAConflictIsNotMeasured) {
  fork_and_break();
  box.git({"checkout", "--quiet", "main"});
  change(kWide);
  box.commit();
  prepare("git checkout -q change; ! git merge -q main");
  EXPECT_TRUE(ends(check({"--staged"}), 3, {"order.schema.json", "conflict"}));
}

TEST_F(Git, ADetachedHeadARebaseAndACherryPickAreJudgedLikeABranch) {
  fork_and_break();
  box.git({"checkout", "--quiet", "--detach"});
  expect_both(1, {kBreak});
  prepare("git checkout -qb picked main; git cherry-pick --no-commit change");
  expect_both(1, {kBreak});
  prepare("git reset -q --hard; git checkout -q change");
  EXPECT_TRUE(ends(shell("git rebase --exec 'semproof check' main"), 1, {kBreak}));
}

TEST_F(Git, AFileThatIsOnlyAnnouncedIsNotStaged) {
  box.fork();
  change(kNarrow);
  box.git({"add", "--all"});
  declare("major");
  box.git({"add", "--intent-to-add", ".changeset/a.md"});
  EXPECT_TRUE(ends(check({"--staged"}), 1, {"changeset-missing"}));
  EXPECT_TRUE(ends(check(), 0));
}

TEST_F(Git, TheIndexIsJudgedByItsOwnConfiguration) {
  configure("contracts: [{path: order.schema.json, role: output}]");
  box.fork();
  change(kWide);
  declare("minor");
  box.git({"add", "--all"});
  configure("this is not staged: [");
  EXPECT_TRUE(ends(check({"--staged"}), 1, {"level-understated"}));
  EXPECT_TRUE(ends(check({"--staged", "--config=semproof.yaml"}), 1, {"level-understated"}));
  box.remove("semproof.yaml");
  EXPECT_TRUE(ends(check({"--staged"}), 1, {"level-understated"}));
}

TEST_F(Git, AHookSeesTheCommitFromAnyFolderOfAnyWorkTree) {
  box.write("docs/README.md", "");
  box.fork();
  install_hook("pre-commit", "docs");
  prepare("git worktree add -q $ASIDE/linked");
  for (const std::string folder : {".", "$ASIDE/linked"}) {
    // Each of these gives the hook an index of its own, in which the file is staged.
    for (const std::string what : {"--all", "order.schema.json"}) {
      aside.write("hook", "");
      EXPECT_EQ(shell("cd " + folder + "; echo '" + std::string(kNarrow) +
                      "' >order.schema.json; git commit -qm Break " + what)
                    .status,
                1);
      EXPECT_TRUE(contains(aside.read("hook"), kBreak)) << folder << what << aside.read("hook");
    }
  }
}

TEST_F(Git, AnIgnoredCopyDoesNotBringARemovedContractBack) {
  box.fork();
  box.git({"rm", "--quiet", "--cached", "order.schema.json"});
  EXPECT_TRUE(ends(check(), 0));
  box.write(".gitignore", "order.schema.json\n");
  box.commit();
  expect_both(1, {"schema-removed"});
}

TEST_F(Git, NorDoesAnIgnoredLink) {
  box.write("order.txt", kWide);
  prepare("ln -sf order.txt order.schema.json");
  box.fork();
  prepare("git rm -q --cached order.schema.json; echo order.schema.json >.gitignore");
  expect_both(1, {"schema-removed"});
}

TEST_F(Git, ChangesetsBaseBranchOutranksOriginsHead) {
  box.write(".changeset/config.json", R"({"baseBranch": "main"})");
  fork_and_break();
  prepare(R"(git update-ref refs/remotes/origin/develop HEAD
             git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/develop)");
  expect_both(1, {"since main"});
}

TEST_F(Git, ACloneOfAWorkTreeDoesNotTakeItsBranchForTheDefault) {
  fork_and_break();
  EXPECT_TRUE(ends(shell("git clone -q . $ASIDE/clone; cd $ASIDE/clone; semproof check"), 1,
                   {"since origin/main"}));
}

TEST_F(Git, AServersDefaultBranchMayHaveAnyName) {
  fork_and_break();
  prepare(R"(git remote add origin https://example.invalid/api.git; git branch -m canary
             git update-ref refs/remotes/origin/canary HEAD
             git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/canary)");
  expect_both(0, {"since origin/canary"});
}

TEST_F(Git, SoMayAnyRemotesIfItIsNotTheBranch) {
  fork_and_break();
  prepare(R"(git update-ref refs/remotes/origin/canary HEAD
             git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/canary)");
  expect_both(0, {"since origin/canary"});
}

TEST_F(Git, WithoutADefaultBranchTheSettingCountsUnlessItLeavesNothingToCompare) {
  configure("base: stable");
  fork_and_break();
  box.git({"branch", "--move", "main", "stable"});
  expect_both(1, {kBreak, "since stable"});
  configure("base: change");
  box.commit();
  EXPECT_TRUE(ends(check(), 3, {"which is itself"}));
}

TEST_F(Git, ABranchCannotNameItsOwnBase) {
  fork_and_break();
  prepare("git branch twin; git tag here; git update-ref refs/remotes/origin/change HEAD");
  for (const std::string name : {"change", "origin/change", "HEAD", "twin", "here"}) {
    SCOPED_TRACE(name);
    configure("base: " + name);
    box.commit();
    expect_both(1, {kBreak, "since main"});
  }
  box.remove("semproof.yaml");
  box.write(".changeset/config.json", R"({"baseBranch": "change"})");
  box.commit();
  expect_both(1, {kBreak});
  box.git({"checkout", "--quiet", "--detach"});
  expect_both(1, {kBreak});
}

TEST_F(Git, ABranchCannotDropTheBaseThatItWasGiven) {
  configure("base: stable");
  fork_and_break();
  prepare("git branch stable main; git branch -f main change; git rm -q semproof.yaml");
  expect_both(1, {kBreak, "since stable"});
}

TEST_F(Git, AMaintenanceBranchIsTheBaseOfWhatLeavesIt) {
  box.write(".changeset/config.json", R"({"baseBranch": "main"})");
  box.commit();
  box.git({"checkout", "--quiet", "-b", "v1"});
  box.write(".changeset/config.json", R"({"baseBranch": "v1"})");
  change(kNarrow);
  box.commit();
  box.git({"checkout", "--quiet", "-b", "fix"});
  expect_both(0, {"since v1"});
}

TEST_F(Git, ALinkIsFollowedThroughLinkedFolders) {
  box.write("v1/o.txt", kWide);
  box.write("v2/o.txt", kNarrow);
  configure("contracts: [{path: s}]");
  prepare(R"(mkdir s; ln -s v1 stable; ln -s stable latest; ln -s ../latest/o.txt s/o.json
             ln -s . itself; ln -s round round)");
  box.fork();
  expect_both(0);
  prepare("ln -sfn v2 stable; git add -A");
  expect_both(1, {"s/o.json", kBreak});
}

TEST_F(Git, AFileThatBecomesALinkIsComparedByWhatItReads) {
  box.write("same.txt", box.read("order.schema.json"));
  box.write("narrow.txt", kNarrow);
  box.fork();
  prepare("ln -sf same.txt order.schema.json; git add -A");
  expect_both(0);
  prepare("ln -sf narrow.txt order.schema.json; git add -A");
  expect_both(1, {kBreak});
  prepare("ln -sf nowhere.txt order.schema.json; git add -A");
  EXPECT_NE(check().status, 0);
}

TEST_F(Git, ALinkIntoASubmoduleIsFollowed) {
  aside.write("o.json", kWide);
  aside.commit();
  configure("contracts: [{path: s}]");
  box.write("s/keep.json", kWide);
  box.commit();
  prepare(R"(git submodule add -q $ASIDE vendor; ln -s ../vendor/o.json s/o.json
             git config -f .gitmodules submodule.vendor.ignore all)");
  box.fork();
  expect_both(0);
  box.write("vendor/o.json", kNarrow);
  EXPECT_TRUE(ends(check(), 1, {kBreak}));
  prepare(R"(git -C vendor commit -qam Narrow
             git update-index --cacheinfo 160000,$(git -C vendor rev-parse HEAD),vendor)");
  expect_both(1, {kBreak});
}

TEST_F(Git, OddNamesAndLineEndingsChangeNothing) {
  const std::string odd = "-é \"a\"\t[b]*\n:c.schema.json";
  box.write(odd, "{\n\"enum\": [1, 2]\n}\n");
  box.fork();
  prepare("git config core.autocrlf true; git config diff.autoRefreshIndex false");
  box.remove(odd);
  prepare("git checkout -q .; touch order.schema.json");
  ASSERT_TRUE(contains(box.read(odd), "\r\n"));
  expect_both(0);
  box.write(odd, "{\r\n\"enum\": [1]\r\n}\r\n");
  box.git({"add", "--all"});
  expect_both(1, {kBreak});
}

/// A root schema that refers to a chain of others, each of which the branch changes.
class ManyFiles : public Git {
 protected:
  static constexpr int kFiles = 120;

  void write_chain(const std::string& title) const {
    for (int index = 0; index < kFiles; ++index) {
      const std::string next =
          index % 20 == 19 ? "{}" : R"({"$ref": ")" + std::to_string(index + 1) + R"(.json"})";
      box.write("s/" + std::to_string(index) + ".json",
                R"({"title": ")" + title + std::to_string(index) + R"(", "items": )" + next + "}");
    }
  }

  ManyFiles() {
    configure("contracts: [{path: s, kind: schema}]");
    write_chain("old");
    box.fork();
    write_chain("new");
    declare("patch");
    box.commit();
  }
};

TEST_F(ManyFiles, GitRunsAHandfulOfTimes) {
  EXPECT_TRUE(ends(check(), 0));
  EXPECT_LE(git_runs("semproof check"), 12U);
  EXPECT_LE(git_runs("semproof check --staged"), 12U);
  EXPECT_LE(git_runs("semproof diff main:s HEAD:s --kind schema", "cat-file"), 4U);
  // Following references from one file, nothing is known in advance.
  EXPECT_LE(git_runs("semproof diff main:s/0.json s/0.json", "cat-file"), 5U);
}

TEST_F(ManyFiles, APartialCloneFetchesWhatItLacksAtOnce) {
  prepare(R"(git config uploadpack.allowFilter true
             git clone -q --filter=blob:none "file://$PWD" $ASIDE/clone)");
  EXPECT_LE(git_runs("env -C $ASIDE/clone semproof check", "fetch"), 2U);
  EXPECT_TRUE(ends(shell("cd $ASIDE/clone; semproof check"), 0, {"level patch"}));
}

TEST_F(ManyFiles, APartialCloneThatCannotFetchIsNotMeasured) {
  prepare(R"(git config uploadpack.allowFilter true
             git clone -q --filter=blob:none "file://$PWD" $ASIDE/clone
             git -C $ASIDE/clone remote set-url origin $ASIDE/gone)");
  EXPECT_TRUE(ends(shell("cd $ASIDE/clone; semproof check"), 3));
}

}  // namespace
}  // namespace semproof::testing
