#pragma once

#include <string>

#include "ledgers/seed/dataset.h"
#include "ledgers/seed/objects.h"

namespace semproof::seed {

/// The loader's test for a write that would change nothing. `is_date` compares by instant.
bool loosely_equal(const Value& stated, const Value& stored, bool is_date);

/// Why a `{"$file": path}` value is refused; empty if it is sound, or is no such value.
std::string file_fault(const Value& value, const Field* field, const Dataset& dataset);

}  // namespace semproof::seed
