#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <vector>

#include "gates/traffic/probing/runner.h"

namespace semproof::probing {

// Each trial here changes a seed in one way. Within a list the likeliest to matter come first, so
// that a small allowance can be spread over all seeds.

/// A member or parameter left out, null, empty, of another type, in another letter case, unknown,
/// or with another value; an id that is missing. Not sizes, which are bisected.
std::vector<Trial> vary_fields(std::size_t seed, Runner& runner);

/// A bad row in each list of the body, with a read of what is left of the others.
std::vector<Trial> vary_rows(std::size_t seed, Runner& runner);

/// Another method, an unknown route, a malformed body, and other media types and origins.
std::vector<Trial> vary_transport(std::size_t seed, Runner& runner);

/// One or two fields with values that are drawn at random.
Trial vary_at_random(std::size_t index, Runner& runner, std::mt19937_64& random);

/// A seed's request with other valid values, the `variant`th way. For filling lists.
Act other_row(std::size_t index, std::size_t variant, Runner& runner);

/// The value that a request has in a field of its body, or else the field's ordinary one.
Value current_value(const Step& step, const Field& field);

/// A list of `count` rows like those of the field, each with new text where it must be unique.
Value rows_like(const Field& field, std::size_t count, const Seed& seed, Runner& runner);

}  // namespace semproof::probing
