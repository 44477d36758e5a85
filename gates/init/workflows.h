#pragma once

#include <string>
#include <vector>

#include "validator/document/value.h"

namespace semproof::init {

/// Appends a gate for each `run` step of a GitHub workflow that every change gets, and the name of
/// each other `run` step to `skipped`.
void import_workflow(const Value& workflow, Value& gates, std::vector<std::string>& skipped);

}  // namespace semproof::init
