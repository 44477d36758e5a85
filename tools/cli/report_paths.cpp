#include "tools/cli/report_paths.h"

#include <array>

#include "gates/sources/operand.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::cli {
namespace {

/// These judge a repository, and name its files from the root wherever they are run.
constexpr std::array<std::string_view, 11> kRepositoryCommands{
    "audit",     "changeset status", "changeset write", "check",     "docs-drift", "fence",
    "generated", "gates list",       "gates reconcile", "gates run", "release"};

/// The folder that the report's paths start from; nothing if it is none on disk.
std::optional<std::string> folder_of_paths(std::string_view command, const Arguments& arguments,
                                           const std::string& root) {
  if (holds(kRepositoryCommands, command)) {
    return root;
  }
  if (command == "diff") {
    const std::optional<std::string> after = arguments.value("AFTER");
    return after ? sources::folder_of_operand(*after) : std::nullopt;
  }
  return current_folder();
}

}  // namespace

std::function<std::string(const std::string&)> paths_from_root(std::string_view command,
                                                               const Arguments& arguments) {
  const std::optional<std::string> root = nearest_folder_with(".git");
  const std::optional<std::string> folder =
      root ? folder_of_paths(command, arguments, *root) : std::nullopt;
  if (!folder) {
    return {};
  }
  return [root = *root, folder = real_path(*folder)](const std::string& file) {
    const std::string whole = normalise_path(join_path(folder, file));
    return is_within(whole, root) ? relative_path(whole, root) : file;
  };
}

}  // namespace semproof::cli
