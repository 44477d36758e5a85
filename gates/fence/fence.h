#pragma once

#include <string>
#include <vector>

#include "gates/config/branch.h"
#include "gates/report/report.h"

namespace semproof::fence {

/// Globs and ledgers are named from the repository's root. They apply beside `fence` in
/// semproof.yaml.
struct Request {
  BranchRequest branch{};
  std::vector<std::string> within{};
  std::vector<std::string> forbidden{};
  bool no_new_codes = false;
  std::vector<std::string> ledgers{};  ///< Those in JSON or YAML are found without being named.
};

/// The `fence` gate: the change stays inside a surface and off forbidden paths.
Report run(const Request& request);

}  // namespace semproof::fence
