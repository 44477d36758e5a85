#pragma once

// Finds the file that holds the types of each entry point of a package, with no build. Where
// package.json names dist/open.d.ts, that is the file itself in a published package, and
// src/open.ts in a repository.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gates/workspace/file_tree.h"

namespace semproof::typescript {

struct Entry {
  std::string specifier;  ///< What a consumer imports: "lib/extra".
  std::string file;       ///< A path in the tree; empty if the source was not found.
  /// Whether these are types that `require` gets and `import` does not.
  bool is_required = false;
  std::string target{};  ///< What package.json names.

  friend bool operator==(const Entry& a, const Entry& b) {
    return a.specifier == b.specifier && a.file == b.file && a.is_required == b.is_required;
  }
};

struct Layout {
  std::string name;
  std::string folder;
  std::vector<Entry> entries{};  ///< In order of specifier. None if the package has no types.
  /// The siblings of which the consumer chooses the version, and which answer for themselves.
  std::vector<std::string> peers{};
  /// By a condition such as "browser", the entry points that have other types under it.
  std::map<std::string, std::vector<Entry>> variants{};

  [[nodiscard]] bool has_types() const { return !entries.empty() || !variants.empty(); }
  friend bool operator==(const Layout&, const Layout&) = default;
};

/// By specifier, the files that semproof.yaml names for entry points.
using NamedEntries = std::map<std::string, std::string, std::less<>>;

/// A package whose package.json cannot be read has no entry points.
Layout layout_of(const FileTree& tree, const std::string& name, const std::string& folder,
                 const NamedEntries& given = {});

/// Null if no package has that name.
const Layout* named(const std::vector<Layout>& layouts, std::string_view name);

/// The layout with the entry points that a consumer gets under a condition of its `variants`.
Layout under_condition(Layout layout, const std::string& condition);

/// `.ts`, `.tsx`, `.mts` or `.cts`, which includes declaration files.
bool is_typescript(std::string_view path);
bool is_declaration_file(std::string_view path);
/// Whether the name alone says that no entry point leads to the file: `open.test.ts`.
bool is_test(std::string_view path);
bool is_tsconfig(std::string_view path);

}  // namespace semproof::typescript
