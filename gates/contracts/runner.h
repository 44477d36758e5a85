#pragma once

#include <string>
#include <string_view>

#include "gates/contracts/node/node.h"

namespace semproof::contracts {

/// Starts the child processes of kinds, within the limits that the user set. Both functions return
/// the child's standard output, and throw `NotMeasured` with a remedy if there is none.
struct Runner {
  bool may_run_users_code = true;  ///< False under `--no-exec`.
  node::Limits limits{};

  /// For a child that only reads the repository's files.
  [[nodiscard]] std::string run(std::string_view child, std::string request) const;
  /// For a child that loads the repository's modules, and so runs them.
  [[nodiscard]] std::string run_users_code(std::string_view child, std::string request) const;
};

}  // namespace semproof::contracts
