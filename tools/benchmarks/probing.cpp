// What `probe` costs beside the servers that it asks, on the orders service of tests/examples.

#include <fmt/core.h>

#include <stdexcept>

#include "tools/benchmarks/bench.h"

namespace semproof::bench {

Rows measure_probe(const Places& places) {
  constexpr int kRounds = 3;
  constexpr int kRequests = 2500;
  const std::string service = places.source + "/tests/examples/orders";
  const auto cost_of_probe = [&](int requests) {
    const Cost cost =
        cost_of({places.semproof(), "probe", service + "/probe.yaml", "--before", service,
                 "--after", service, fmt::format("--requests={}", requests)});
    if (cost.status != 0) {
      throw std::runtime_error(fmt::format("probe exited with {}", cost.status));
    }
    return cost;
  };
  Row share{
      .work = "`probe`: its own CPU time over its servers'", .target = 1.0 / 3, .is_ceiling = true};
  Row growth{.work = "`probe`: its own CPU time for ten times the requests",
             .target = 12,
             .is_ceiling = true};
  for (int round = 0; round < kRounds; ++round) {
    const Cost few = cost_of_probe(kRequests);
    const Cost many = cost_of_probe(10 * kRequests);
    for (const Cost& cost : {few, many}) {
      share.ratios.push_back(cost.own_cpu_seconds / (cost.cpu_seconds - cost.own_cpu_seconds));
    }
    growth.ratios.push_back(many.own_cpu_seconds / few.own_cpu_seconds);
  }
  return {share, growth};
}

}  // namespace semproof::bench
