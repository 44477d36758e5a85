#pragma once

#include <optional>
#include <string>

#include "gates/workspace/file_tree.h"

namespace semproof::sources {

/// One side of `semproof diff`, opened.
struct Operand {
  FileTreePtr tree;
  /// Set if the operand is one file. The tree is then there for its references only.
  std::optional<std::string> file{};
  std::optional<std::string> folder{};  ///< What `folder_of_operand` gives.
};

/// Opens a file, a folder, a package, or `REF:path` to any of these. As in git, the path starts at
/// the repository's root unless it begins with a dot, and `:path` is what is staged. What is on
/// disk wins. Throws `InputError` if there is no such thing.
Operand open_operand(const std::string& text);

/// The folder on disk from which the paths of an operand's tree start: `schemas` for
/// `main:schemas`. Nothing for a tarball, or for an operand that cannot be opened.
std::optional<std::string> folder_of_operand(const std::string& text);

}  // namespace semproof::sources
