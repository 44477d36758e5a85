#pragma once

#include <string>

#include "gates/policy/terms.h"
#include "gates/report/report.h"

namespace semproof::check {

struct Request {
  evidence::Request measure{};
  policy::Terms terms{};
};

/// The `check` gate: measures what the branch does to contracts, and holds its declarations to it.
Report run(const Request& request);

/// `changeset write`: writes a new changeset that makes `run` pass. `summary` may be empty.
Report write_changeset(const Request& request, const std::string& summary);

}  // namespace semproof::check
