#pragma once

#include <cstddef>
#include <vector>

#include "gates/traffic/probing/examiner.h"

namespace semproof::probing {

/// A difference that a few steps showed each time that they were played.
struct Confirmed {
  const Cause* cause = nullptr;
  const Suspect* suspect = nullptr;
  std::vector<std::size_t> entries{};  ///< Of the suspect's journal; the last one shows it.
  traffic::Difference difference{};
  Answers answers{};  ///< To the last step.
};

/// Plays a suspect of each cause on fresh servers, and shrinks it to the steps that it needs.
/// Servers that cannot be restarted are sent the steps again. A cause that could not be tried for
/// lack of time, requests or servers becomes a gap.
std::vector<Confirmed> confirm(Panel& panel, traffic::Grader& grader, Logbook& logbook,
                               Allowance allowance, const Options& options);

}  // namespace semproof::probing
