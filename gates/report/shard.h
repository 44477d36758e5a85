#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "gates/report/report.h"
#include "validator/document/document.h"

namespace semproof {

/// One of several runs that share a piece of work.
struct Shard {
  std::size_t index = 1;  ///< From 1.
  std::size_t count = 1;

  /// Reads `I/N`. Throws `InputError`.
  static Shard parse(std::string_view text);

  /// Whether the item at this position of the whole work is this shard's.
  [[nodiscard]] bool takes(std::size_t position) const { return position % count == index - 1; }
  /// Notes in the report which part it is, and of which work. `work` is equal for all shards.
  void stamp(Report& report, std::string_view work) const;
};

/// One report from the JSON reports of all shards. It is not measured while a shard is missing.
/// Throws `InputError` for reports that are none, or do not belong together.
Report merge_shards(std::span<const Document> reports);

}  // namespace semproof
