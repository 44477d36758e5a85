#pragma once

#include <optional>
#include <string>

#include "gates/report/report.h"

namespace semproof::explain {

/// One rule with its example, or else a list of all. Throws `InputError` for an unknown id.
Report run(const std::optional<std::string>& id);

/// Every rule, as the Markdown of docs/rules.md.
std::string rule_reference();

}  // namespace semproof::explain
