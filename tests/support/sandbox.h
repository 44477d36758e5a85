#pragma once

#include <gtest/gtest.h>

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "validator/document/value.h"

namespace semproof::testing {

/// How a program ended.
struct Outcome {
  int status = -1;  ///< The exit status, or 128 plus the signal.
  std::string out;
  std::string err;

  /// Standard output as JSON; fails the test and gives null if it is not.
  [[nodiscard]] Value json() const;
  /// The rule of each finding in a JSON report, in order.
  [[nodiscard]] std::vector<std::string> rules() const;
  /// The first finding of this rule in a JSON report; fails the test and gives null if none is.
  [[nodiscard]] Value finding(std::string_view rule) const;
  /// Whether either stream holds this text.
  [[nodiscard]] bool says(std::string_view text) const;
};

/// For a failed expectation's message.
std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

/// A temporary folder, removed with this object, in which a test writes files and runs programs.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] const std::string& root() const { return root_; }
  [[nodiscard]] std::string path(std::string_view relative) const;

  /// Creates missing folders, and returns the file's whole path.
  std::string write(std::string_view relative, std::string_view text) const;
  [[nodiscard]] std::string read(std::string_view relative) const;
  [[nodiscard]] bool exists(std::string_view relative) const;
  void remove(std::string_view relative) const;
  /// Copies a folder's content over the sandbox.
  void copy_from(const std::string& folder) const;

  /// Runs a program here, shielded from the user's git and CI settings. `env` adds NAME=VALUE
  /// pairs.
  Outcome run(const std::vector<std::string>& command, std::string_view input = {},
              const std::vector<std::string>& env = {}) const;
  Outcome run_semproof(std::vector<std::string> arguments, std::string_view input = {}) const;

  /// `run_semproof` with a JSON report.
  Outcome report(std::vector<std::string> arguments) const;

  /// Runs git, fails the test if git fails, and returns its output without the last newline.
  std::string git(std::vector<std::string> arguments) const;
  /// Commits everything, after `git init` on branch main if need be. Returns the commit.
  std::string commit(const std::string& message = "Change") const;
  /// Commits everything to main, and starts the branch `change`.
  void fork() const;
  /// A repository from tests/examples: its `base` on main, and its `head` uncommitted on a branch.
  void open_example(const std::string& name) const;

 private:
  std::string root_;
};

/// Succeeds if the program ended with this status and printed each of the texts.
::testing::AssertionResult ends(const Outcome& outcome, int status,
                                std::initializer_list<std::string_view> texts = {});

/// A whole file; fails the test if it cannot be read.
std::string slurp(const std::string& path);

/// Parses JSON that a test wrote.
Value json(std::string_view text);

/// Each line of a JSONL file.
std::vector<Value> json_lines(const std::string& path);

/// The corpora's field cases of one kind; fails the test unless there are `count`.
std::vector<Value> field_cases(std::string_view kind, std::size_t count);

}  // namespace semproof::testing
