#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "ledgers/openapi/api.h"

namespace semproof::contracts {

/// One operation on both sides; null where a side lacks it.
struct OperationPair {
  const openapi::Operation* before = nullptr;
  const openapi::Operation* after = nullptr;
};

/// Pairs operations by method and URL, so that a prefix may move between a server and the paths,
/// and else by method and path. A callback goes with its operation, by its name or else by its
/// target. The old operations come first, in order, and then those that are new.
std::vector<OperationPair> pair_operations(const openapi::Operations& before,
                                           const openapi::Operations& after);

/// How many more variables the new path has than the old. They came from the server's URL or, if
/// this is negative, went there.
std::ptrdiff_t gained_variables(const OperationPair& pair);

/// An address at which an operation was served, and is no longer although the server is still
/// there, or although no other address has kept its path. Its clients get an error.
std::optional<openapi::Address> lost_address(const OperationPair& pair);

/// Whether the operation has the same URLs on both sides, with the same defaults.
bool has_same_urls(const OperationPair& pair);

/// "https://shop.test/v1, https://shop.test/v2".
std::string describe_addresses(const std::vector<openapi::Address>& addresses);

}  // namespace semproof::contracts
