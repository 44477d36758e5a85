#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace semproof {

enum class CoverageStatus : std::uint8_t {
  kMeasured,    ///< It was read as a contract, or as part of one.
  kUnreadable,  ///< It is or may be a contract, and was not understood.
  kUncovered,   ///< It can change what its package does in ways that no contract shows.
  kIrrelevant,  ///< It is on the closed list of files that no user of a package meets.
};

/// What became of one changed file.
struct CoverageRow {
  std::string file;
  std::string package{};  ///< Empty if it belongs to none.
  CoverageStatus status = CoverageStatus::kUncovered;
  std::vector<std::string> kinds{};  ///< The kinds of contract that read it, or tried to.
  std::string reason{};
};

}  // namespace semproof
