#pragma once

#include <string>
#include <vector>

#include "validator/finding/finding.h"

namespace semproof::envelope {

/// Excuses the errors that the baseline lists by rule, `route` field and identity, and adds a
/// finding for each entry that excuses nothing. With `update`, those entries are dropped from the
/// file instead, and a missing file is written from the errors. Nothing is ever added to one.
void apply_baseline(const std::string& path, bool update, std::vector<Finding>& findings);

}  // namespace semproof::envelope
