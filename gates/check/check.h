#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/config/branch.h"
#include "gates/report/report.h"
#include "validator/base/date.h"

namespace semproof::check {

struct Request {
  BranchRequest branch{};
  std::optional<Level> declared{};       ///< Stands for every package's declaration.
  std::optional<std::string> pr_body{};  ///< A file with the pull request's description.
  bool skip_changeset = false;
  bool allow_major = false;
  bool no_exec = false;
  Date today{};
  std::vector<std::string> allowed_paths{};
  std::size_t jobs = 1;
};

/// The `check` gate: measures what the branch does to contracts, and holds its declarations to it.
Report run(const Request& request);

/// `changeset write`: writes a new changeset that makes `run` pass. `summary` may be empty.
Report write_changeset(const Request& request, const std::string& summary);

}  // namespace semproof::check
