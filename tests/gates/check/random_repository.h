#pragma once

#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "tests/support/sandbox.h"

namespace semproof::testing {

/// A repository made from a seed: a layout of packages, a contract that reaches one list of values
/// by some way, a configuration, and a branch with one edit in some state of git. The same seed
/// gives the same one on every machine.
class RandomRepository {
 public:
  explicit RandomRepository(std::uint32_t seed);

  /// Whether the edit breaks the contract, or makes it unreadable. Either way it declares a patch.
  [[nodiscard]] bool is_broken() const { return is_broken_; }
  /// Runs `check` as its user would, with a JSON report.
  [[nodiscard]] Outcome check() const;
  /// The paths that differ from the fork, as git itself lists them.
  [[nodiscard]] const std::set<std::string>& changed_files() const { return changed_; }
  /// The choices that were made, for a failure's message.
  [[nodiscard]] const std::string& story() const { return story_; }

 private:
  std::string choose(std::string_view what, const std::vector<std::string>& choices);

  void lay_out();
  void write_contract();
  void configure();
  void plant_break();
  void plant_excuse();
  void plant_harmless_edit();
  void settle();

  /// A path from the project's folder, as one from the repository's root.
  [[nodiscard]] std::string in_project(const std::string& path) const;
  void write_values(const std::string& path, std::string_view values,
                    std::string_view description = "A mode") const;
  void write_entry(const std::string& target) const;
  void write_config(const std::string& more = "") const;
  void link(const std::string& path, const std::string& target) const;
  void move(const std::string& from, const std::string& to) const;
  void move_package();
  /// The list of values that breaks the contract's role.
  [[nodiscard]] std::string_view breaking_values() const;

  std::mt19937 random_;
  Sandbox box_;
  Sandbox aside_;
  std::string story_;
  bool is_broken_ = false;

  std::string project_;  ///< The folder that holds .changeset; all paths are from the git root.
  std::string package_;  ///< The folder of the package `api`.
  std::string way_;      ///< How the entry reaches the values.
  std::string entry_;    ///< The contract's own file.
  std::string leaf_;     ///< The file that lists the values.
  std::string twin_;     ///< An unused file beside it, whose values would break the contract.
  std::string config_file_;
  std::string contracts_;  ///< The configuration's lines about contracts; empty without a file.
  bool is_output_ = false;

  std::string fork_;
  std::string work_tree_;  ///< Where `check` runs: the repository, a linked work tree or a clone.
  bool is_staged_ = false;
  std::set<std::string> changed_;
};

}  // namespace semproof::testing
