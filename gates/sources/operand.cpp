#include "gates/sources/operand.h"

#include <fmt/core.h>

#include "gates/sources/source.h"
#include "gates/workspace/archive.h"
#include "gates/workspace/files.h"
#include "gates/workspace/git.h"
#include "validator/base/error.h"

namespace semproof::sources {
namespace {

bool holds(const FileTree& tree, const std::string& path) {
  return tree.exists(file_of(path)) || !tree.list_below(path).empty();
}

std::string path_in_repository(const GitRepository& repository, const FileTree& tree,
                               const std::string& given) {
  const std::string from_here = relative_path(
      normalise_path(join_path(real_path(current_folder()), given)), real_path(repository.root()));
  const bool dotted = given == "." || given == ".." || given.starts_with("./") ||
                      given.starts_with("../") || given.starts_with('/');
  const std::string from_root = normalise_path(given);
  return !dotted && holds(tree, from_root) ? from_root : from_here;
}

Operand open_revision(const std::string& text, std::size_t colon) {
  const std::optional<GitRepository> repository = GitRepository::find();
  if (!repository) {
    throw InputError({text, {}, {}}, "there is no such file or folder",
                     "REF:path works only inside a git repository");
  }
  const std::string ref = text.substr(0, colon);
  const FileTreePtr tree = ref.empty() ? index_tree(*repository) : commit_tree(*repository, ref);
  const std::string path = path_in_repository(*repository, *tree, text.substr(colon + 1));
  if (tree->exists(file_of(path))) {
    return is_archive_name(path) ? Operand{archive_tree(tree->read(path), text)}
                                 : Operand{tree, path, repository->root()};
  }
  if (!holds(*tree, path)) {
    throw InputError({text, {}, {}},
                     fmt::format("{} has no such file or folder", ref.empty() ? "the index" : ref),
                     "for a contract that is new, compare the folders that hold it");
  }
  return {subtree(tree, path), std::nullopt, join_path(repository->root(), path)};
}

}  // namespace

Operand open_operand(const std::string& text) {
  if (is_folder(text)) {
    return {folder_tree(text), std::nullopt, text};
  }
  if (is_file(file_of(text))) {
    return is_archive_name(text) ? Operand{archive_tree(read_file(text), text)}
                                 : Operand{folder_tree("."), text, "."};
  }
  if (const std::size_t scheme_end = text.find("://"); scheme_end != std::string::npos) {
    throw InputError({text, {}, {}}, "semproof fetches nothing from the network",
                     "download it, and name the file");
  }
  if (const std::size_t colon = text.find(':'); colon != std::string::npos) {
    return open_revision(text, colon);
  }
  throw InputError({text, {}, {}}, "there is no such file or folder",
                   "name a file, a folder, a .tgz package or REF:path");
}

std::optional<std::string> folder_of_operand(const std::string& text) {
  if (is_folder(text)) {
    return text;
  }
  if (is_archive_name(text)) {
    return std::nullopt;
  }
  const std::size_t colon = text.find(':');
  if (is_file(file_of(text)) || colon == std::string::npos) {
    return ".";
  }
  const std::optional<GitRepository> repository = GitRepository::find();
  const std::string ref = text.substr(0, colon);
  if (!repository || (!ref.empty() && !repository->try_resolve(ref))) {
    return std::nullopt;
  }
  const FileTreePtr tree = ref.empty() ? index_tree(*repository) : commit_tree(*repository, ref);
  const std::string path = path_in_repository(*repository, *tree, text.substr(colon + 1));
  return tree->exists(file_of(path)) ? repository->root() : join_path(repository->root(), path);
}

}  // namespace semproof::sources
