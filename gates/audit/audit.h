#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "gates/policy/terms.h"
#include "gates/report/report.h"

namespace semproof::audit {

struct Request {
  std::string range;  ///< `A..B`, `A..`, or one commit with all that came before it.
  evidence::Request measure{};
  std::function<void(std::string_view)> progress{};
};

/// The `audit` gate: what `check` would have said of each first-parent commit against its parent.
/// It reads commits only, so the work tree may be in any state. A commit is judged by its own
/// semproof.yaml, and one that has none by today's. The verdict is the worst of the commits'.
Report run(const Request& request);

}  // namespace semproof::audit
