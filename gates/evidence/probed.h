#pragma once

#include <string>

#include "gates/contracts/measurement.h"
#include "gates/evidence/entries.h"

namespace semproof::evidence {

/// Probes a contract's server on the merge base and on the branch. The folders hold copies of the
/// two. Both are asked what the contract's author says; each is started, and described, by its own
/// files. Throws `NotMeasured` if a server does not start or the login fails.
contracts::Measurement probe_contract(const Contract& contract, const Branch& branch,
                                      const std::string& old_copy, const std::string& new_copy);

}  // namespace semproof::evidence
