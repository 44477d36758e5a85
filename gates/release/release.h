#pragma once

#include "gates/policy/terms.h"
#include "gates/report/report.h"

namespace semproof::release {

/// The `release` gate: measures each package from its last release, holds its next version to the
/// result, and lists the breaks for the release notes. The request's `base` is `--since`, and its
/// `head` is `--at`.
Report run(const evidence::Request& request, const policy::Terms& terms);

}  // namespace semproof::release
