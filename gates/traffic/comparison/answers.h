#pragma once

#include <string>
#include <vector>

#include "gates/traffic/comparison/history.h"
#include "gates/traffic/comparison/noise.h"

namespace semproof::traffic {

/// Two answers to one request, with what is known of their runs.
struct Answers {
  const Exchange& before;
  const Exchange& after;
  Noise& noise;
  const History* history;                ///< Null between two runs of the old build.
  const std::vector<std::string>& keys;  ///< The user's names for matching rows.
};

}  // namespace semproof::traffic
