#pragma once

#include <string>
#include <vector>

#include "ledgers/seed/dataset.h"
#include "ledgers/seed/objects.h"

namespace semproof::seed {

struct LoadOrder {
  std::vector<std::string> objects;
  std::vector<std::vector<std::string>> cycles;  ///< Each ends where it starts.
  /// Why `dependsOn` refuses the whole load, and in which dataset; else empty and null.
  std::string refusal;
  const Dataset* refusing = nullptr;
};

/// A first-in-first-out topological order, followed by what is left over as it was declared.
LoadOrder order_objects(const std::vector<const Dataset*>& datasets, const Objects& objects);

}  // namespace semproof::seed
