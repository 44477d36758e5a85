#pragma once

#include "gates/contracts/measurement.h"
#include "gates/contracts/selection.h"
#include "gates/sources/sides.h"

namespace semproof::contracts {

/// Compares the selected files and packages. A file that changed ends up in the result's
/// `readings`, `unread` or `skipped`, so one that is broken never stops the others. Where git has
/// listed the changes, contracts that they cannot reach are left out.
///
/// Throws `InputError` only for a wrong option.
Measurement measure(sources::Sides& sides, const Selection& selection, const Options& options);

}  // namespace semproof::contracts
