#pragma once

#include <string>
#include <vector>

#include "gates/config/sections/behaviour.h"
#include "gates/traffic/comparison/answers.h"
#include "gates/traffic/comparison/conformance.h"
#include "gates/traffic/comparison/difference.h"
#include "gates/traffic/comparison/history.h"
#include "gates/traffic/comparison/noise.h"
#include "gates/traffic/comparison/routes.h"

namespace semproof::traffic {

/// Compares two answers to one request, under what semproof.yaml's `behaviour` and `envelopes` say.
class ExchangeJudge {
 public:
  /// `description` may be null.
  ExchangeJudge(const Config& config, Conformance* description);

  /// `history` is null between two runs of the old build, and `operation` if none is described.
  std::vector<Difference> compare(const Exchange& before, const Exchange& after, Noise& noise,
                                  const History* history,
                                  const openapi::Operation* operation) const;

 private:
  std::vector<Difference> compare_contents(const Answers& answers) const;
  void drop_ignored(const Exchange& exchange, Noise& noise, std::vector<Difference>& found) const;

  RouteTable routes_;
  BehaviourSettings settings_;
  Conformance* description_;
};

}  // namespace semproof::traffic
