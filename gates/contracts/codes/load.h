#pragma once

#include <string>

#include "gates/config/config.h"
#include "ledgers/codes/ledger.h"

namespace semproof::contracts {

/// Reads a file, or `file#NAME`. A ledger without a catalogue takes the one that semproof.yaml
/// names as `ledger.standard`. Throws `InputError`.
codes::Ledger load_ledger(const std::string& name, const Config& config);

}  // namespace semproof::contracts
