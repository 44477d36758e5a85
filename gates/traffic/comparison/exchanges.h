#pragma once

#include <string>
#include <vector>

#include "gates/config/sections/behaviour.h"
#include "gates/traffic/comparison/difference.h"
#include "gates/traffic/comparison/noise.h"
#include "gates/traffic/comparison/routes.h"

namespace semproof::traffic {

/// Compares paired exchanges, under what semproof.yaml's `behaviour` and `envelopes` say.
class ExchangeJudge {
 public:
  explicit ExchangeJudge(const Config& config);

  std::vector<Difference> compare(const Exchange& before, const Exchange& after,
                                  Noise& noise) const;

 private:
  void compare_invariants(const Exchange& before, const Exchange& after,
                          std::vector<Difference>& found) const;

  RouteTable routes_;
  std::vector<std::string> headers_;
  std::vector<std::string> keys_;
  std::vector<NoiseEntry> ignored_;
};

/// "200", or "404 NOT_FOUND".
std::string outcome_of(const Exchange& exchange);

}  // namespace semproof::traffic
