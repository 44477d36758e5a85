#include "tests/gates/check/random_repository.h"

#include <fmt/core.h>

#include <filesystem>

#include "gates/workspace/files.h"
#include "tests/support/places.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

constexpr std::string_view kDraft = "https://json-schema.org/draft/2020-12/schema";
constexpr std::string_view kValues = R"(["merge", "replace"])";
constexpr std::string_view kLeafId = "https://schemas.example/mode";

std::string way_between(const std::string& folder, const std::string& path) {
  return relative_path("/" + path, "/" + folder);
}

std::string in_json(const std::string& text) { return to_json(Value::string(text)); }

}  // namespace

RandomRepository::RandomRepository(std::uint32_t seed) : random_(seed) {
  lay_out();
  write_contract();
  configure();
  box_.fork();
  fork_ = box_.git({"rev-parse", "HEAD"});
  is_broken_ = choose("edit", {"break", "break", "harmless"}) == "break";
  box_.write(in_project(".changeset/mine.md"), "---\napi: patch\n---\n\nTidy up.\n");
  if (is_broken_) {
    plant_break();
  } else {
    plant_harmless_edit();
  }
  settle();
}

Outcome RandomRepository::check() const {
  std::vector<std::string> command{
      "env",   "-C",           join_path(work_tree_, project_), build_path("bin/semproof"),
      "check", "--format=json"};
  if (is_staged_) {
    command.emplace_back("--staged");
  }
  if (!contracts_.empty() && file_name(config_file_) != "semproof.yaml") {
    command.push_back("--config=" + way_between(project_, config_file_));
  }
  return box_.run(command);
}

std::string RandomRepository::choose(std::string_view what,
                                     const std::vector<std::string>& choices) {
  const std::string& choice = choices[random_() % choices.size()];
  story_ += fmt::format("{}: {}\n", what, choice);
  return choice;
}

void RandomRepository::lay_out() {
  project_ = choose("project", {"", "", "services/shop"});
  const std::string layout = choose("layout", {"single", "npm", "pnpm"});
  box_.write(in_project(".changeset/config.json"), "{}");
  package_ = project_;
  if (layout != "single") {
    package_ =
        in_project("packages/" + choose("folder", {"api", "api", "test", "docs", "dépôt 2"}));
    box_.write(in_project("packages/web/package.json"), R"({"name": "web", "private": true})");
    box_.write(in_project("package.json"),
               layout == "npm"
                   ? R"({"name": "root", "private": true, "workspaces": ["packages/*"]})"
                   : R"({"name": "root", "private": true})");
  }
  if (layout == "pnpm") {
    box_.write(in_project("pnpm-workspace.yaml"), "packages: ['packages/*']\n");
  }
  box_.write(join_path(package_, "package.json"), R"({"name": "api", "version": "1.2.0"})");
  box_.write(join_path(package_, "src/main.py"), "print(1)\n");
  box_.write(join_path(package_, "README.md"), "# api\n");
}

void RandomRepository::write_contract() {
  way_ = choose("way", {"itself", "reference", "reference", "id", "link", "linked folder",
                        "reference to a link", "openapi"});
  const std::string syntax = choose("syntax", {".json", ".json", ".yaml"});
  entry_ = join_path(package_, (way_ == "openapi" ? "schemas/openapi" : "schemas/order") + syntax);
  if (way_ == "itself") {
    leaf_ = entry_;
    write_values(leaf_, kValues);
    return;
  }
  // Only the contract's own folder is searched for an `$id`.
  const std::string home = way_ == "id"
                               ? join_path(package_, "schemas")
                               : choose("home", {join_path(package_, "parts"), in_project("shared"),
                                                 join_path(package_, "test/fixtures"),
                                                 in_project("packages/web/parts")});
  leaf_ = home + "/v1/mode" + syntax;
  twin_ = way_ == "id" ? "" : home + "/v2/mode" + syntax;
  write_values(leaf_, kValues);
  write_entry(leaf_);
}

void RandomRepository::write_entry(const std::string& target) const {
  std::string reached = target;
  if (way_ == "linked folder" || way_ == "reference to a link") {
    link(join_path(package_, "latest"), parent_path(target));
    reached = join_path(package_, "latest/" + file_name(target));
  }
  if (way_ == "link" || way_ == "linked folder") {
    link(entry_, reached);
    return;
  }
  const std::string reference = fmt::format(
      R"({{"$ref": {}}})",
      in_json(way_ == "id" ? std::string(kLeafId)
                           : percent_encode(way_between(parent_path(entry_), reached), "-._/")));
  box_.write(entry_,
             way_ == "openapi"
                 ? fmt::format(R"({{"openapi": "3.1.0", "info": {{"title": "Shop", "version": "1"}},
  "paths": {{"/orders": {{"post": {{"responses": {{"204": {{"description": "Done"}}}},
    "requestBody": {{"content": {{"application/json": {{"schema": {}}}}}}}}}}}}}}})",
                               reference)
                 : fmt::format(R"({{"$schema": "{}", "properties": {{"order": {}}}}})", kDraft,
                               reference));
}

void RandomRepository::write_values(const std::string& path, std::string_view values,
                                    std::string_view description) const {
  // A file that is only referred to need not say that it is a schema.
  const bool is_part = way_ == "reference" || way_ == "reference to a link" || way_ == "openapi";
  box_.write(path, fmt::format(R"({{{}{}"description": "{}", "type": "object",
  "properties": {{"mode": {{"enum": {}}}}}}})",
                               is_part ? "" : fmt::format(R"("$schema": "{}", )", kDraft),
                               way_ == "id" ? fmt::format(R"("$id": "{}", )", kLeafId) : "",
                               description, values));
}

void RandomRepository::configure() {
  const std::string style =
      choose("configuration", {"none", "none", "discover", "folder", "glob", "file"});
  config_file_ = in_project("semproof.yaml");
  if (style == "discover") {
    contracts_ = "discover: true\n";
  } else if (style != "none") {
    is_output_ = way_ != "openapi" && choose("role", {"input", "output"}) == "output";
    // A file that is named alone cannot find another by its `$id`.
    std::string path =
        way_between(project_, style == "file" && way_ != "id" ? entry_ : parent_path(entry_));
    if (style == "glob") {
      path = "**/schemas";
    }
    contracts_ = fmt::format("contracts: [{{path: {}, role: {}}}]\n", in_json(path),
                             is_output_ ? "output" : "input");
    config_file_ = in_project(choose("file", {"semproof.yaml", "semproof.yaml", "gate.yaml"}));
  }
  if (!contracts_.empty()) {
    write_config();
  }
  if (!twin_.empty()) {
    write_values(twin_, breaking_values());
  }
}

void RandomRepository::write_config(const std::string& more) const {
  box_.write(config_file_, "version: 1\n" + contracts_ + more);
}

std::string_view RandomRepository::breaking_values() const {
  return is_output_ ? R"(["merge", "replace", "swap"])" : R"(["merge"])";
}

void RandomRepository::plant_break() {
  std::vector<std::string> kinds{"values",  "values",      "values",  "removal",       "untracking",
                                 "garbage", "LFS pointer", "renamed", "becomes a link"};
  if (!twin_.empty()) {
    kinds.insert(kinds.end(), {"other target", "other target", "target removed"});
  }
  if (package_ != project_) {
    kinds.emplace_back("moved package");
  }
  const std::string kind = choose("break", kinds);
  if (kind == "other target") {
    write_entry(twin_);
  } else if (kind == "removal" || kind == "target removed") {
    box_.remove(kind == "removal" ? entry_ : leaf_);
  } else if (kind == "untracking") {
    box_.git({"--literal-pathspecs", "rm", "--quiet", "--cached", entry_});
    box_.write(".gitignore", "/" + entry_ + "\n");
  } else if (kind == "garbage") {
    box_.write(leaf_, "<<<<<<< ours\n" + box_.read(leaf_) + "\n=======\n{\n>>>>>>> theirs\n");
  } else if (kind == "LFS pointer") {
    box_.write(leaf_, "version https://git-lfs.github.com/spec/v1\noid sha256:" +
                          std::string(64, 'a') + "\nsize 120\n");
  } else {
    write_values(leaf_, breaking_values());
  }
  if (kind == "renamed") {
    move(entry_, join_path(parent_path(entry_), "new-" + file_name(entry_)));
  } else if (kind == "becomes a link") {
    move(leaf_, in_project("attic/mode.txt"));
    link(leaf_, in_project("attic/mode.txt"));
  }
  if (kind == "moved package") {
    move_package();
  } else {
    plant_excuse();
  }
}

void RandomRepository::plant_excuse() {
  const std::string excuse =
      choose("excuse", {"none", "none", "none", "base", "irrelevant", "no contracts", "other role",
                        "no configuration", "private", "nested package", "ignored"});
  if (excuse == "base") {
    write_config("base: change\n");
  } else if (excuse == "irrelevant") {
    write_config("irrelevant: ['**']\n");
  } else if (excuse == "no contracts") {
    box_.write(in_project("other.json"), R"({"type": "string"})");
    box_.write(config_file_, "version: 1\ncontracts: [{path: other.json}]\n");
  } else if (excuse == "other role" && !contracts_.empty()) {
    box_.write(config_file_, is_output_ ? replace_all(box_.read(config_file_), "output", "input")
                                        : replace_all(box_.read(config_file_), "input", "output"));
  } else if (excuse == "no configuration" && box_.exists(in_project("semproof.yaml"))) {
    box_.remove(config_file_);
  } else if (excuse == "private") {
    box_.write(join_path(package_, "package.json"),
               R"({"name": "api", "version": "1.2.0", "private": true})");
  } else if (excuse == "nested package") {
    box_.write(join_path(package_, "schemas/package.json"), R"({"name": "api", "private": true})");
  } else if (excuse == "ignored") {
    box_.write(in_project(".changeset/config.json"), R"({"ignore": ["api"]})");
  }
}

void RandomRepository::plant_harmless_edit() {
  std::vector<std::string> kinds{"readme",    "source",         "description", "line endings",
                                 "test data", "becomes a link", "executable",  "source renamed"};
  if (way_ == "link" || way_ == "linked folder" || way_ == "reference to a link") {
    kinds.emplace_back("equal target");
  }
  if (package_ != project_) {
    kinds.insert(kinds.end(), {"moved package", "moved package"});
  }
  const std::string kind = choose("harmless", kinds);
  if (kind == "readme" || kind == "source") {
    box_.write(join_path(package_, kind == "readme" ? "README.md" : "src/main.py"), "# More\n");
  } else if (kind == "description") {
    write_values(leaf_, kValues, "How rows are written");
  } else if (kind == "line endings") {
    box_.write(leaf_, replace_all(box_.read(leaf_), "\n", "\r\n"));
  } else if (kind == "test data") {
    box_.write(join_path(package_, "test/fixtures/broken.json"), R"({"$schema": )");
  } else if (kind == "becomes a link") {
    move(leaf_, in_project("attic/mode.txt"));
    link(leaf_, in_project("attic/mode.txt"));
  } else if (kind == "executable") {
    std::filesystem::permissions(box_.path(leaf_), std::filesystem::perms::owner_all);
  } else if (kind == "source renamed") {
    move(join_path(package_, "src/main.py"), join_path(package_, "src/start.py"));
  } else if (kind == "equal target") {
    const std::string copy = parent_path(leaf_) + ".1/" + file_name(leaf_);
    write_values(copy, kValues);
    write_entry(copy);
  } else {
    move_package();
  }
}

void RandomRepository::move_package() {
  const std::string moved = in_project("packages/moved");
  const std::string old_path = way_between(project_, package_);
  move(package_, moved);
  if (!contracts_.empty()) {
    contracts_ = replace_all(contracts_, old_path, "packages/moved");
    write_config();
  }
}

void RandomRepository::settle() {
  const std::string state =
      choose("state", {"on disk", "staged", "staged, then undone on disk", "committed", "detached",
                       "base moved on", "merging the base", "sparse", "linked work tree", "clone"});
  work_tree_ = box_.root();
  const auto note_changes = [this](const std::vector<std::string>& arguments) {
    const std::string paths = box_.git(arguments);
    for (const std::string_view path : words(paths, {"\0", 1})) {
      changed_.emplace(path);
    }
  };
  note_changes({"diff", "-z", "--name-only", "--no-renames", fork_});
  note_changes({"ls-files", "-z", "--others", "--exclude-standard"});
  if (state == "on disk") {
    return;
  }
  is_staged_ = state.starts_with("staged") || choose("--staged", {"no", "yes"}) == "yes";
  if (state.starts_with("staged")) {
    box_.git({"add", "--all"});
    if (state != "staged") {
      box_.git({"restore", "--source=main", "--worktree", "."});
    }
    return;
  }
  box_.commit();
  if (state == "detached") {
    box_.git({"checkout", "--quiet", "--detach"});
  } else if (state == "base moved on" || state == "merging the base") {
    // Somebody else's major, which must not count for this branch.
    box_.git({"worktree", "add", "--quiet", aside_.path("main"), "main"});
    aside_.write("main/" + in_project(".changeset/theirs.md"), "---\napi: major\n---\n\nTheirs.\n");
    aside_.git({"-C", "main", "add", "--all"});
    aside_.git({"-C", "main", "commit", "--quiet", "--message=Theirs"});
    if (state == "merging the base") {
      box_.git({"merge", "--quiet", "--no-commit", "--no-ff", "main"});
    }
  } else if (state == "sparse") {
    box_.git({"sparse-checkout", "set", in_project(".changeset")});
  } else if (state == "linked work tree") {
    work_tree_ = aside_.path("linked");
    box_.git({"worktree", "add", "--quiet", "--detach", work_tree_});
  } else if (state == "clone") {
    work_tree_ = aside_.path("clone");
    box_.git({"clone", "--quiet", ".", work_tree_});
  }
}

std::string RandomRepository::in_project(const std::string& path) const {
  return join_path(project_, path);
}

void RandomRepository::link(const std::string& path, const std::string& target) const {
  create_folders(parent_path(box_.path(path)));
  std::filesystem::remove(box_.path(path));
  std::filesystem::create_symlink(way_between(parent_path(path), target), box_.path(path));
}

void RandomRepository::move(const std::string& from, const std::string& to) const {
  create_folders(parent_path(box_.path(to)));
  std::filesystem::rename(box_.path(from), box_.path(to));
}

}  // namespace semproof::testing
