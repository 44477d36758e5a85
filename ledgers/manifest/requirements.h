#pragma once

// What a package asks of the place where it is installed, as sets: of versions for `engines` and
// `peerDependencies`, and of names for `os`, `cpu` and `libc`.

#include <optional>
#include <string>
#include <vector>

#include "ledgers/changeset/range.h"
#include "ledgers/changeset/version.h"

namespace semproof::manifest {

/// A version that `range` allows and `other` does not; nothing if there is none. It is a release
/// wherever one will do: 17.0.0 for `^17 || ^18` and `^18`.
std::optional<changeset::Version> version_only_in(const changeset::Range& range,
                                                  const changeset::Range& other);

/// A value of `os`, `cpu` or `libc`, such as ["linux", "darwin"] or ["!win32"].
using PlatformList = std::vector<std::string>;

/// npm's rule: none of the negated names, and one of the others if there are any.
bool allows_platform(const PlatformList& list, const std::string& platform);

/// A platform that `list` allows and `other` does not. `known` has the names that Node can report,
/// for where neither list spells one out, as between [] and ["linux"].
std::optional<std::string> platform_only_in(const PlatformList& list, const PlatformList& other,
                                            const std::vector<std::string>& known);

}  // namespace semproof::manifest
