#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gates/config/branch.h"
#include "gates/report/report.h"
#include "gates/report/shard.h"

namespace semproof::dispatch {

/// `gates list`. With `only_commands`, the text is one command a line.
Report list(const BranchRequest& request, bool only_commands);

struct RunRequest {
  BranchRequest branch{};
  std::vector<std::string> only{};      ///< Gates to run whether or not they are owed.
  std::optional<std::string> record{};  ///< By default, below .semproof/.
  std::optional<Shard> shard{};
  bool no_exec = false;
  std::size_t jobs = 1;
  std::function<void(std::string_view)> progress{};
};

/// `gates run`.
Report run(const RunRequest& request);

/// `gates reconcile`: holds run records, or `<command> :: exit <n>` lines, to the gates that are
/// owed.
Report reconcile(const BranchRequest& request, const std::vector<std::string>& files);

}  // namespace semproof::dispatch
