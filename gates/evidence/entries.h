#pragma once

// What is to be measured. A branch cannot excuse itself by editing semproof.yaml: what the base's
// configuration asks for is measured too, and the old side is built as the base says.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gates/config/branch.h"
#include "gates/config/path_rules.h"
#include "gates/config/sections/contracts.h"

namespace semproof::evidence {

/// Whose configuration asks for a contract.
enum class Author : std::uint8_t { kBranch, kBase };

/// An entry of `contracts`, or the files of `seeds`.
struct Contract {
  ContractEntry entry;
  std::string folder{};  ///< Where its globs start, and its commands run.
  Author author = Author::kBranch;
  /// The other configuration's entry for the same first path. Its command builds its own side.
  std::optional<ContractEntry> counterpart{};
  bool is_optional = false;  ///< Whether it may name files that do not exist.

  /// Its first path, or its scenario.
  [[nodiscard]] std::string anchor() const;
  /// Its paths as written, from the repository's root.
  [[nodiscard]] std::vector<std::string> patterns() const;
  /// Whether one of its paths covers this path of the repository, excluded or not.
  [[nodiscard]] bool mentions(const std::string& path) const;
  [[nodiscard]] bool excludes(const std::string& path) const;
  /// Whether it names this very file, or its unknown extension.
  [[nodiscard]] bool names(const std::string& path) const;
  /// Whether it names a package as a whole, by its folder or its package.json.
  [[nodiscard]] bool names_package(const std::string& package_folder) const;
  [[nodiscard]] PathRules path_rules() const;
};

/// The entries of one author's configuration.
std::vector<Contract> contracts_of(const Branch& branch, Author author);

/// Whether measuring a contract of the base would only repeat the branch's.
bool is_kept(const Contract& contract, const Branch& branch);

}  // namespace semproof::evidence
