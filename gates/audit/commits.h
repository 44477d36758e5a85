#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "gates/audit/audit.h"
#include "gates/policy/assessment.h"

namespace semproof::audit {

struct Commit {
  std::string id;
  std::string
      parent{};  ///< The first; empty for a root commit, and at the edge of a shallow clone.
  std::string date{};
  std::string title{};
};

/// The first-parent commits of a range, newest first. Throws `InputError` for a range that git does
/// not know, and `NotMeasured` for one that is empty or that a shallow clone lacks.
std::vector<Commit> list_commits(const GitRepository& repository, const std::string& range);

/// What `check` says of one commit, without the bulk of its evidence.
struct Judged {
  Commit commit;
  Verdict verdict = Verdict::kNotMeasured;
  Change change{std::nullopt, std::nullopt, std::nullopt};
  Level declared = Level::kNone;
  bool is_understated = false;      ///< Whether it fails for a level that is too low, or for none.
  std::string reason{};             ///< The first thing that keeps it from passing.
  Value packages = Value::array();  ///< As in the report of `check`.
  std::size_t errors = 0;
  /// Its first errors, and the first changes behind an understated level.
  std::vector<Finding> findings{};
  /// Of its changed files, less those that cannot matter.
  std::size_t files = 0;
  std::size_t measured_files = 0;
  std::size_t partly_measured_files = 0;  ///< Such as source, of which only the types are compared.
};

Judged judge(const Commit& commit, evidence::Request request);

}  // namespace semproof::audit
