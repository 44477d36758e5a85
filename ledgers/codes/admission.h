#pragma once

#include <string>
#include <vector>

#include "ledgers/codes/ledger.h"
#include "validator/finding/finding.h"

namespace semproof::codes {

/// ECMA-262 patterns.
struct Patterns {
  std::string code = "^[A-Z][A-Z0-9_]*$";
  /// By default an npm package's name, in the scope that most owners share.
  std::string owner{};
};

/// Holds a ledger to the rules by which a code is admitted. Throws `InputError` for a bad pattern.
std::vector<Finding> check_admission(const Ledger& ledger, const Patterns& patterns);

}  // namespace semproof::codes
