#pragma once

#include <cstdint>

namespace semproof::changeset {

/// The major version of the Changesets tool. The two read the same files, and differ in which
/// packages a release reaches: a minor of `a` makes its peer dependant a major under 2, and at
/// most a patch under 3.
enum class Edition : std::uint8_t { kTwo = 2, kThree = 3 };

}  // namespace semproof::changeset
