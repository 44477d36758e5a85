#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "gates/traffic/probing/runner.h"
#include "gates/traffic/probing/sightings.h"

namespace semproof::probing {

// What is learned about a seed once it has been accepted.

/// Whether the field is in the path, or has the name of an id.
bool wants_an_id(const Field& field);

/// Whether a parameter takes words to search for.
bool is_search(const Field& field);

/// The members of the body that hold free text.
std::set<std::string> free_names(const Seed& seed);

/// The seeds other than `seed` that write to the thing in the step's path.
std::vector<std::size_t> siblings_of(const Step& step, std::size_t seed, const Runner& runner);

/// Sends an accepted write again. If that is refused, finds what must be unique in it, or which
/// other writes must come before it.
void make_repeatable(std::size_t index, Runner& runner);

/// Gives a seed's fields the values that answers have shown for them: ids, and words to search for.
void add_sighted_values(std::size_t index, Runner& runner, Sightings& sightings);

}  // namespace semproof::probing
