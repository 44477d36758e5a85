#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ledgers/traffic/exchange.h"

// Answers that are a series of records, and not one JSON value.

namespace semproof::traffic {

/// The lines of NDJSON, or the events of an event stream, as an array. Nothing for another media
/// type, or if a line is not JSON.
std::optional<Value> read_records(const Exchange& exchange);

struct Table {
  char separator = ',';
  /// The first row's cells. If that row holds data, the columns are called "1", "2" and so on.
  std::vector<std::string> columns{};
  std::vector<std::vector<std::string>> rows{};
};

/// CSV (RFC 4180), also with semicolons or tabs. Nothing for another media type, for an open
/// quotation, or for rows of unequal length.
std::optional<Table> read_table(const Exchange& exchange);

}  // namespace semproof::traffic
