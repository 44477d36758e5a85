#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/config/branch.h"
#include "gates/workspace/glob.h"
#include "validator/finding/grades.h"

namespace semproof::evidence {

/// An entry of `contracts` in semproof.yaml, or the files that were found without one.
struct Contract {
  std::string folder{};  ///< What the globs are relative to.
  std::vector<Glob> included{};
  std::vector<Glob> excluded{};
  std::vector<std::string> files{};  ///< Those that were found.
  Role role = Role::kInput;
  bool strict = false;
  std::string kind{};
  std::string package{};
  std::optional<bool> authorable{};
  std::string generate{};
  double time_limit_seconds = 0;
  std::string baseline{};
  std::string scenario{};
  Location location{};

  /// The files of either tree that it covers, sorted. The trees' roots lie at `mount`.
  [[nodiscard]] std::vector<std::string> select(const FileTree& before, const FileTree& after,
                                                const std::string& mount = {}) const;

  /// Whether one of its paths covers this path of the repository, excluded or not.
  [[nodiscard]] bool mentions(const std::string& path) const;
  /// Whether it mentions the path, and does not exclude it.
  [[nodiscard]] bool covers(const std::string& path) const;
  /// Those of the selected `paths` that it names one by one, or by an unknown extension.
  [[nodiscard]] std::vector<std::string> named(const std::vector<std::string>& paths,
                                               const std::string& mount) const;

  /// Whether its two sides are simply those of the branch.
  [[nodiscard]] bool is_committed() const {
    return generate.empty() && baseline.empty() && scenario.empty();
  }
  /// Its first path, or its scenario.
  [[nodiscard]] std::string anchor() const;
};

std::vector<Contract> configured_contracts(const Config& config);

/// Whether a file lies in a folder of test data or of installed packages.
bool is_fixture(std::string_view path);

/// Whether a file could be a contract by its name, and lies outside folders of fixtures.
bool is_candidate(const std::string& path);

/// Those of the files that plainly are contracts, outside folders of fixtures.
std::vector<std::string> find_contracts(const FileTree& tree, const std::vector<std::string>& paths,
                                        std::size_t jobs);

}  // namespace semproof::evidence
