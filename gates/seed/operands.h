#pragma once

#include <optional>

#include "gates/contracts/seed/files.h"
#include "gates/seed/seed.h"

namespace semproof::seed {

/// Adds the files that the request names. Throws `InputError` for one that does not parse.
void add_operands(const Request& request, SeedFiles& files);

/// The definitions that `--objects` or semproof.yaml names, if either does.
std::optional<Objects> load_objects(const Request& request);

}  // namespace semproof::seed
