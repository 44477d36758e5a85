#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/contracts/measurement.h"
#include "ledgers/openapi/api.h"

namespace semproof::contracts {

/// Judges `deprecated`, `x-sunset` and `x-stability-level` of an operation or a parameter.
class Lifecycle {
 public:
  explicit Lifecycle(const Options& options);

  /// Why the thing that has these marks may be removed without a break, if it may.
  [[nodiscard]] std::optional<std::string> excuse_for_removing(const Value& marks) const;
  /// A request that still has the parameter stays valid, so only a sunset or a grace period keeps a
  /// deprecated one.
  [[nodiscard]] std::optional<std::string> excuse_for_dropping_parameter(const Value& marks) const;
  /// `noun` is "the operation" or "the parameter `limit`".
  [[nodiscard]] std::vector<Finding> compare(const openapi::Part& before,
                                             const openapi::Part& after,
                                             const std::string& noun) const;

  /// The same for a property, from the comparer's finding that its annotations changed.
  [[nodiscard]] std::vector<Finding> compare_property(const Finding& reworded) const;

 private:
  [[nodiscard]] std::vector<Finding> compare(const Value& before, const Value& after,
                                             const Location& where, const std::string& noun) const;
  [[nodiscard]] std::string fault_in_sunset(const Value& before, const Value& after) const;

  Date today_;
  std::int64_t grace_days_ = 0;
};

}  // namespace semproof::contracts
