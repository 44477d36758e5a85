#pragma once

#include <string>
#include <vector>

#include "gates/report/report.h"

namespace semproof::ablate {

using CommandLine = std::vector<std::string>;

struct Request {
  std::string file;
  std::string anchor{};
  std::string replacement{};
  std::size_t occurrences = 1;
  std::vector<CommandLine> must_turn_red{};
  std::vector<CommandLine> must_stay_green{};
  /// Whether a red command is run again on the restored file, to show that it was the mutation.
  bool with_control = true;
  double time_limit_seconds = 0;
  bool no_exec = false;
};

/// The `ablate` gate. Throws `InputError` unless the anchor occurs as often as is expected.
Report run(const Request& request);

/// Only puts back what interrupted runs left behind around `file`, which may be empty.
Report restore(const std::string& file);

}  // namespace semproof::ablate
