#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace semproof {

/// The stack of each worker. Only the part that is used takes memory.
inline constexpr std::size_t kWorkerStackBytes = std::size_t{128} << 20U;

/// How many cores this process may use.
std::size_t default_jobs();

/// Calls `body` with each index below `count`, starting them in order on up to `jobs` threads (0
/// means `default_jobs()`). `body` always has a worker's large stack, even with one job. If calls
/// throw, the exception of the lowest index is rethrown, so the outcome never depends on `jobs`.
void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t)>& body);

/// The results of `body`, in the order of their indexes.
template <typename Body>
auto parallel_map(std::size_t count, std::size_t jobs, const Body& body) {
  using Result = decltype(body(std::size_t{}));
  std::vector<std::optional<Result>> slots(count);
  parallel_for(count, jobs, [&](std::size_t index) { slots[index].emplace(body(index)); });
  std::vector<Result> results;
  results.reserve(count);
  for (std::optional<Result>& slot : slots) {
    if (slot) {
      results.push_back(std::move(*slot));
    }
  }
  return results;
}

}  // namespace semproof
