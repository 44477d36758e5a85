#pragma once

#include "gates/contracts/kind.h"

namespace semproof::contracts {

Confidence detect_ledger(std::string_view path, const Value& root);

Measurement compare_ledgers(const Comparison& comparison);

}  // namespace semproof::contracts
