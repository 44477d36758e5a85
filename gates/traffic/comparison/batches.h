#pragma once

#include <optional>
#include <string>

#include "gates/traffic/comparison/answers.h"
#include "gates/traffic/comparison/body_path.h"
#include "ledgers/traffic/exchange.h"

// A write of several records is answered with a row for each, which says whether it was accepted.

namespace semproof::traffic {

/// Whether a row says no: by `success` or `ok`, by a `status` such as 422 or "failed", or by
/// having an `error`.
bool is_refused_row(const Value& row);

/// Whether two lists answer the records of the request one by one, whatever they are called, and
/// the builds disagree about some record.
bool disagree_on_a_record(const Value& before, const Value& after, const Exchange& exchange);

/// The difference for a row that only one build accepted; nothing if they agree.
std::optional<Difference> compare_row_outcomes(const Value& before, const Value& after,
                                               const BodyPath& path, const Answers& answers);

}  // namespace semproof::traffic
