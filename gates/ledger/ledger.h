#pragma once

#include <string>
#include <vector>

#include "gates/config/config.h"
#include "gates/report/report.h"
#include "ledgers/codes/admission.h"

namespace semproof::ledger {

struct Request {
  std::string ledger;  ///< A file, or `file#NAME`.
  std::vector<std::string> sources{};
  std::optional<std::string> code_pattern{};
  std::optional<std::string> owner_pattern{};
  Config config{};
  std::size_t jobs = 1;
};

/// `ledger check`: the admission rules and, given sources, emitted against registered codes.
Report run(const Request& request);

/// Holds the TypeScript and JavaScript below the folders to the ledger. Private to this folder.
std::vector<Finding> check_sources(const Request& request, const codes::Ledger& ledger,
                                   const codes::Patterns& patterns,
                                   std::vector<std::string>& notes);

}  // namespace semproof::ledger
