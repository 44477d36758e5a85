#pragma once

// The few requests that tell two export maps apart, out of the endless ones that a user can make.

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ledgers/manifest/exports.h"

namespace semproof::manifest {

/// Patterns times their different beginnings times their different endings. Trying how they overlap
/// costs that much.
inline constexpr std::size_t kMaxPatternWork = 4'000'000;

/// Each key without a star, and a made-up subpath for each way in which the patterns of the two
/// maps can overlap. Every other subpath matches the same pair of keys as one of these. Nothing
/// past `kMaxPatternWork`.
std::optional<std::vector<std::string>> telling_subpaths(const ExportMap& one,
                                                         const ExportMap& other);

/// The subpaths by which the target of a pattern can lead to these files.
std::vector<std::string> subpaths_of_files(const Target& target,
                                           const std::vector<std::string>& files);
/// The same for all the patterns of a map; sorted.
std::vector<std::string> subpaths_of_files(const ExportMap& map,
                                           const std::vector<std::string>& files);

/// How many sets of conditions are tried for one subpath.
inline constexpr std::size_t kMaxConditionSets = 4096;

/// Calls `resolve` once for each way in which its questions about conditions can be answered, and
/// then `report` with the conditions that held. Exactly one of "import" and "require" holds, as in
/// every resolver. Sets with "node" and with few conditions come first. False if there are more
/// than `kMaxConditionSets`.
bool for_each_condition_set(const std::function<void(const ConditionTest&)>& resolve,
                            const std::function<void(const std::vector<std::string>&)>& report);

}  // namespace semproof::manifest
