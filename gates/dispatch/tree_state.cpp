#include "gates/dispatch/tree_state.h"

#include <array>
#include <filesystem>
#include <fstream>
#include <span>

#include "gates/workspace/files.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::dispatch {
namespace {

constexpr std::size_t kPathsPerCall = 200;

/// A report, a run record, or the file that a shell is redirecting one into.
bool is_own_output(const std::string& path) {
  std::array<char, 512> buffer{};
  std::ifstream file(path, std::ios::binary);
  const std::string_view start(buffer.data(), file.read(buffer.data(), buffer.size()).gcount());
  return start.starts_with("{\n  \"format\": 1,\n  \"command\"") ||
         start.starts_with("{\n  \"version\": 1,\n  \"tree\"") ||
         any_of(std::array{"<testsuites name=\"semproof", "<title>semproof ",
                           "\"name\": \"semproof\",\n          \"", "## semproof "},
                [&](const char* mark) { return contains(start, mark); }) ||
         any_of(std::array{"/dev/fd/1", "/dev/fd/2"}, [&](const char* stream) {
           std::error_code unrelated;
           return std::filesystem::equivalent(path, stream, unrelated);
         });
}

}  // namespace

TreeState TreeState::of(const GitRepository& repository) {
  TreeState state;
  bool has_submodules = false;
  for (TreeEntry& entry : repository.list_index()) {
    if (entry.kind == EntryKind::kSubmodule) {
      has_submodules = true;
    } else {
      state.ids.emplace(std::move(entry.path), std::move(entry.blob));
    }
  }
  const std::string output =
      repository.run({"ls-files", "-z", "--modified", "--others", "--exclude-standard"});
  std::vector<std::string> paths;
  for (const std::string_view name : words(output, {"\0", 1})) {
    const std::string path(name);
    const bool is_tracked = state.ids.erase(path) > 0;
    const std::string on_disk = join_path(repository.root(), path);
    if (is_file(on_disk) && (is_tracked || !is_own_output(on_disk))) {
      paths.push_back(path);
      if (!is_tracked) {
        state.untracked.insert(path);
      }
    }
  }
  for (std::size_t first = 0; first < paths.size(); first += kPathsPerCall) {
    std::vector<std::string> arguments{"hash-object", "--"};
    append(arguments,
           std::span(paths).subspan(first, std::min(kPathsPerCall, paths.size() - first)));
    const std::string ids = repository.run(arguments);
    std::size_t index = first;
    for (const std::string_view id : split_lines(ids)) {
      state.ids[paths[index++]] = id;
    }
  }
  for (auto& [path, id] : state.ids) {
    id += is_executable(join_path(repository.root(), path)) ? " executable" : "";
  }
  if (has_submodules) {
    for (const TreeEntry& entry : repository.diff_work_tree("HEAD").entries) {
      if (entry.kind == EntryKind::kSubmodule) {
        const std::optional<GitRepository> inner = repository.submodule(entry.path);
        state.ids[entry.path] = inner ? of(*inner).digest({}) : "gone";
      }
    }
  }
  return state;
}

std::string TreeState::digest(const std::set<std::string>& left_out) const {
  std::string text;
  for (const auto& [path, id] : ids) {
    if (!left_out.contains(path)) {
      text.append(path).append(1, '\0').append(id);
    }
  }
  return sha256_hex(text);
}

}  // namespace semproof::dispatch
