#pragma once

#include <string>
#include <vector>

#include "gates/behaviour/difference.h"
#include "gates/behaviour/noise.h"
#include "gates/envelope/routes.h"

namespace semproof::behaviour {

/// Compares paired exchanges, under what semproof.yaml's `behaviour` and `envelopes` say.
class ExchangeJudge {
 public:
  explicit ExchangeJudge(const Config& config);

  std::vector<Difference> compare(const traffic::Exchange& before, const traffic::Exchange& after,
                                  Noise& noise) const;

 private:
  struct Ignored {
    envelope::Route route;
    Glob pointer;
  };

  void compare_invariants(const traffic::Exchange& before, const traffic::Exchange& after,
                          std::vector<Difference>& found) const;

  envelope::RouteTable routes_;
  std::vector<std::string> headers_;
  std::vector<std::string> keys_;
  std::vector<Ignored> ignored_;
};

/// "200", or "404 NOT_FOUND".
std::string outcome_of(const traffic::Exchange& exchange);

}  // namespace semproof::behaviour
