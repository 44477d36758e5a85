#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gates/contracts/measurement.h"

namespace semproof::diff {

/// What `semproof diff` is asked.
struct Request {
  std::string before;  ///< A file, a folder, a `.tgz` package or `REF:path`.
  std::string after;
  std::vector<std::string> exclude{};  ///< Globs for paths inside folders and packages.
  Level allow = Level::kMinor;
  contracts::Options options{};
  bool requires_coverage = false;  ///< Whether an uncovered file counts as not measured.
  bool sharded = false;            ///< Whether the report covers `options.shard` only.
  /// If set, takes the parsed files instead of their being freed. A program that is about to end
  /// saves a twentieth of its time by never doing so.
  std::shared_ptr<void>* leftovers = nullptr;
};

/// The `diff` gate: measures, groups repeated causes, and fails above the allowed level.
Report run(const Request& request);

}  // namespace semproof::diff
