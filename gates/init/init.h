#pragma once

#include <cstddef>

#include "gates/report/report.h"

namespace semproof::init {

/// Writes semproof.yaml at the repository's root, from the contracts that are found there and, if
/// asked, from the `run` steps of its GitHub workflows. Throws `InputError` if there is one
/// already.
Report run(bool import_workflows, std::size_t jobs);

}  // namespace semproof::init
