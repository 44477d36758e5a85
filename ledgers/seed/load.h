#pragma once

// A model of the loader that replays seeds. docs/seeds.md states its rules.

#include <optional>
#include <string>
#include <vector>

#include "ledgers/seed/order.h"
#include "ledgers/seed/store.h"
#include "validator/base/date.h"

namespace semproof::seed {

struct LoadOptions {
  std::string environment{};
  std::string locale{};
  Date today{};
  bool dry_run = false;
  bool single_pass = false;
  std::string fail_at{};  ///< The load throws as this object's first dataset starts.
};

struct LoadError {
  std::size_t record = 0;
  std::string field;  ///< "(write)" if the engine refuses the row.
  std::string target_object;
  std::string target_field;
  Value attempted;
  std::string message;
  bool is_dangling = false;
};

/// A stored value that the load replaces.
struct Overwrite {
  std::size_t record = 0;
  std::string column;
  Value from;
  Value to;
};

struct DatasetResult {
  const Dataset* dataset = nullptr;
  std::size_t inserted = 0;
  std::size_t updated = 0;
  std::size_t skipped = 0;
  std::size_t without_row = 0;  ///< Those of `skipped` that had no row to update.
  std::size_t errored = 0;
  std::size_t resolved = 0;
  std::size_t deferred = 0;
  std::size_t dropped = 0;
  std::vector<LoadError> errors{};
  std::vector<Overwrite> overwrites{};
  std::vector<std::size_t> inserted_rows{};  ///< Indexes in the object's table.
  std::vector<std::size_t> matched_rows{};
  /// The record and field of each expression that was not evaluated, and whether a count rests on
  /// it.
  std::vector<std::tuple<std::size_t, std::string, bool>> unevaluated{};
};

struct Load {
  LoadOrder order;
  std::vector<DatasetResult> results{};
  std::string thrown{};  ///< Why the load ended early, if it did.

  [[nodiscard]] bool succeeded() const;
  [[nodiscard]] std::size_t total(std::size_t DatasetResult::* counter) const;
  [[nodiscard]] std::size_t error_count() const;
};

/// Applies the datasets to the store, unless it is a dry run.
Load load(const std::vector<Dataset>& datasets, const Objects& objects, Store& store,
          const LoadOptions& options);

}  // namespace semproof::seed
