#pragma once

#include "gates/diff/kind.h"

namespace semproof::diff {

Likeness detect_ledger(std::string_view path, const Value& root);

Measurement compare_ledgers(const Comparison& comparison);

}  // namespace semproof::diff
