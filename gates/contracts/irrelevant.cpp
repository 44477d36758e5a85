#include "gates/contracts/irrelevant.h"

#include <array>
#include <span>

#include "gates/sources/contract_file.h"
#include "ledgers/script/tokens.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

using Names = std::span<const std::string_view>;

constexpr auto kTestDataFolders = std::to_array<std::string_view>(
    {"__tests__", "__mocks__", "__snapshots__", "__image_snapshots__"});
constexpr auto kTestFolders =
    std::to_array<std::string_view>({"test", "tests", "e2e", "cypress", "test-d", "benchmarks"});
/// Before a script's extension. `api.spec.yaml` is no test.
constexpr auto kTestInfixes = std::to_array<std::string_view>(
    {".test.", ".spec.", ".test-d.", ".spec-d.", ".bench.", ".stories.", ".e2e."});
constexpr auto kTestEndings =
    std::to_array<std::string_view>({"_test.go", "_test.py", "_test.cpp", "_spec.rb", ".snap"});
constexpr auto kTestSettings =
    std::to_array<std::string_view>({"vitest.", "jest.config.", "jest.setup.", "playwright.config.",
                                     "cypress.config.", ".mocharc"});

constexpr auto kDocFolders = std::to_array<std::string_view>({"docs", "doc", "examples"});
constexpr auto kDocEndings = std::to_array<std::string_view>({".md", ".mdx", ".rst", ".adoc"});
constexpr auto kDocNames = std::to_array<std::string_view>(
    {"README", "CHANGELOG", "LICENSE", "LICENCE", "NOTICE", "AUTHORS", "CONTRIBUTING"});

constexpr auto kToolFolders =
    std::to_array<std::string_view>({".github", ".gitlab", ".circleci", ".buildkite", ".husky",
                                     ".vscode", ".idea", ".devcontainer"});
/// Each is the start of a file's name.
constexpr auto kToolFiles =
    std::to_array<std::string_view>({".gitlab-ci.yml",      ".travis.yml",
                                     "azure-pipelines.yml", "Jenkinsfile",
                                     "CODEOWNERS",          ".gitignore",
                                     ".gitattributes",      ".git-blame-ignore-revs",
                                     ".editorconfig",       ".pre-commit-config.yaml",
                                     "lefthook.y",          "renovate.json",
                                     "codecov.yml",         ".eslint",
                                     "eslint.config.",      ".oxlintrc",
                                     ".prettier",           "prettier.config.",
                                     "biome.json",          "semproof.yaml",
                                     "semproof.yml"});

bool starts_with_any(std::string_view name, Names starts) {
  return any_of(starts, [name](std::string_view start) { return name.starts_with(start); });
}

bool ends_with_any(std::string_view name, Names endings) {
  return any_of(endings, [name](std::string_view ending) { return name.ends_with(ending); });
}

bool is_source_folder(std::string_view name) { return name == "src" || name == "lib"; }

/// What lies among the sources or a generator's templates may be read at run time, as a prompt is,
/// or be copied into the user's project, as `templates/app/.eslintrc` is.
bool is_shipped(Names folders) {
  return !folders.empty() && (is_source_folder(folders.front()) || folders.front() == "template" ||
                              folders.front() == "templates");
}

/// `vitest.config.ts` is a setting, while `vitest.js` and its types are a package's adapter.
bool is_test_setting(std::string_view name) {
  const bool is_adapter = name.starts_with("vitest.d.") ||
                          (name.starts_with("vitest.") && split(name, '.').size() == 2);
  return starts_with_any(name, kTestSettings) && !is_adapter;
}

/// `test/` and `src/test/` hold tests, while `src/commands/test/` is a command.
bool is_in_test_folder(Names folders) {
  for (std::size_t depth = 0; depth < folders.size(); ++depth) {
    const bool is_deep_in_source = depth > 1 && any_of(folders.first(depth - 1), is_source_folder);
    if (holds(kTestDataFolders, folders[depth]) ||
        (holds(kTestFolders, folders[depth]) && !is_deep_in_source)) {
      return true;
    }
  }
  return false;
}

bool is_documentation(Names folders, std::string_view name) {
  if (!folders.empty() && holds(kDocFolders, folders.front())) {
    return true;
  }
  const bool is_prose = ends_with_any(name, kDocEndings);
  if (starts_with_any(name, kDocNames)) {
    return is_prose || !contains(name, ".") || name.ends_with(".txt");
  }
  return is_prose && !any_of(folders, is_source_folder) && !is_shipped(folders);
}

bool is_test_material(std::string_view path) {
  const std::vector<std::string_view> parts = split(path, '/');
  const std::string_view name = parts.back();
  const bool is_test_script =
      script::is_script_name(name) &&
      any_of(kTestInfixes, [name](std::string_view infix) { return contains(name, infix); });
  return sources::is_fixture(path) || is_in_test_folder(Names(parts).first(parts.size() - 1)) ||
         is_test_script || ends_with_any(name, kTestEndings) ||
         (name.starts_with("test_") && name.ends_with(".py"));
}

bool is_in_tool_folder(Names folders) {
  return any_of(folders, [](std::string_view folder) { return holds(kToolFolders, folder); });
}

}  // namespace

bool is_never_searched(std::string_view path) {
  return is_test_material(path) || path.starts_with("examples/") ||
         is_in_tool_folder(split(path, '/'));
}

std::string_view irrelevant_as(std::string_view path) {
  const std::vector<std::string_view> parts = split(path, '/');
  const Names folders = Names(parts).first(parts.size() - 1);
  const std::string_view name = parts.back();
  if (holds(folders, ".changeset")) {
    return "it is a changeset, or a setting of Changesets";
  }
  // Installed packages are no fixtures where they are committed.
  if (!holds(folders, "node_modules") &&
      (is_test_material(path) || (is_test_setting(name) && !is_shipped(folders)))) {
    return "it is a test, or serves one";
  }
  if (!is_shipped(folders) && (is_in_tool_folder(folders) || starts_with_any(name, kToolFiles))) {
    return "it is a setting of CI or of a developer's tool";
  }
  return is_documentation(folders, name) ? "it is documentation" : "";
}

}  // namespace semproof::contracts
