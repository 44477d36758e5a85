#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <utility>

#include "gates/workspace/files.h"
#include "gates/workspace/glob.h"
#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"

namespace semproof::testing {
namespace {

std::string path_with_semproof() { return "PATH=" + build_path("bin") + ":" + std::getenv("PATH"); }

TEST(PreCommit, TheHooksRunFromAGitUrl) {
  const Sandbox hooks;
  hooks.write(".pre-commit-hooks.yaml", slurp(source_path(".pre-commit-hooks.yaml")));
  std::filesystem::create_directory(hooks.path("tools"));
  std::filesystem::copy_file(source_path("tools/launch"), hooks.path("tools/launch"));
  const std::string revision = hooks.commit();
  const Sandbox home;
  const Sandbox box;
  box.open_example("understated-break");
  box.write(".pre-commit-config.yaml",
            "repos:\n- repo: file://" + hooks.root() + "\n  rev: '" + revision + R"('
  hooks:
  - {id: semproof-validate, args: [--schema, packages/api/schemas/order.json], files: ^orders/}
  - {id: semproof-changeset-lint}
  - {id: semproof-check}
)");
  const auto run = [&] {
    box.git({"add", "--all"});
    return box.run({"pre-commit", "run"}, {},
                   {path_with_semproof(), "PRE_COMMIT_HOME=" + home.root()});
  };
  box.write("orders/a.yaml", "mode: merge");
  box.write(".changeset/bad.md", "No front matter.");
  EXPECT_TRUE(
      ends(run(), 1, {"schema-violated", "hook id: semproof-changeset-lint", "level-understated"}));
  box.write("orders/a.yaml", "sku: K-200");
  box.write(".changeset/bad.md", "---\n'@depot/api': major\n---\nRename `timeout`.\n");
  EXPECT_TRUE(ends(run(), 0));
}

TEST(Usage, AMistypedVersionOptionGetsASuggestion) {
  EXPECT_TRUE(ends(Sandbox().run_semproof({"--verison"}), 2, {"--version"}));
}

/// One command of a `console` block, with the lines that the page shows as its output.
struct Shown {
  std::string command;
  std::vector<std::string_view> lines{};
};

// A block that opens with ```console example=NAME runs in that example, and one with
// `example=continued` where the block before it ended. `…` stands for more lines.
void run_block(const std::string& example, const std::vector<Shown>& block,
               std::optional<Sandbox>& place) {
  const Sandbox& box = example == "continued" ? place.value() : place.emplace();
  if (const std::string folder = source_path("tests/examples/" + example); is_folder(folder)) {
    is_folder(folder + "/base") ? box.open_example(example) : box.copy_from(folder);
  }
  for (const auto& [command, lines] : block) {
    const Outcome outcome =
        box.run({"bash", "-c", "{ " + command + "; } 2>&1"}, {}, {path_with_semproof()});
    const bool shows_doubt = !lines.empty() && lines.front().starts_with("NOT MEASURED");
    EXPECT_LE(outcome.status, lines.empty() ? 0 : (shows_doubt ? 3 : 1)) << command << "\n"
                                                                         << outcome;
    for (const std::string_view line : lines) {
      EXPECT_TRUE(line == "…" || outcome.says(line))
          << command << " does not print " << line << "\n"
          << outcome;
    }
  }
}

TEST(Docs, TheCommandsPrintWhatThePagesShow) {
  constexpr std::string_view kOpening = "```console example=";
  std::vector<std::string> pages = Glob("docs/*.md").expand(source_path(""));
  pages.emplace_back("README.md");
  int blocks = 0;
  for (const std::string& page : pages) {
    SCOPED_TRACE(page);
    const std::string text = slurp(source_path(page));
    std::string example;
    std::vector<Shown> block;
    std::optional<Sandbox> place;
    for (const std::string_view line : split_lines(text)) {
      if (example.empty()) {
        example = line.starts_with(kOpening) ? line.substr(kOpening.size()) : "";
      } else if (line == "```") {
        run_block(std::exchange(example, ""), std::exchange(block, {}), place);
        ++blocks;
      } else if (line.starts_with("$ ")) {
        block.push_back({std::string(line.substr(2))});
      } else {
        block.back().lines.push_back(line);
      }
    }
  }
  EXPECT_GE(blocks, 9);
}

}  // namespace
}  // namespace semproof::testing
