#pragma once

// Asks the Node child, or finds its answer from an earlier run on the same content.

#include <optional>
#include <string>
#include <vector>

#include "gates/contracts/kind.h"
#include "gates/contracts/typescript/facts.h"
#include "gates/contracts/typescript/layout.h"

namespace semproof::typescript {

struct Inquiry {
  /// Every package of each side, since an import may lead to any of them.
  std::vector<Layout> before{};
  std::vector<Layout> after{};
  std::vector<std::string> compared{};  ///< The names of those to compare.
  /// Whether the entry points are files that the user named. These may lie anywhere on disk.
  bool is_of_loose_files = false;
};

/// Packages that the change cannot have touched are left out. Throws `NotMeasured` if the child
/// cannot be started or does not finish.
std::vector<PackageFacts> ask(const Inquiry& inquiry, const contracts::Comparison& comparison);

}  // namespace semproof::typescript
