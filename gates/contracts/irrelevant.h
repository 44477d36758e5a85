#pragma once

// The closed list of files that no user of a package meets. What is not on it is never assumed to
// be harmless. Paths start at the package's folder, so a package may itself be called `test`.

#include <string_view>

namespace semproof::contracts {

/// What puts a file on the list, such as "it is a test"; empty if it is not on it.
std::string_view irrelevant_as(std::string_view path);

/// Whether no contract is looked for there: among tests, examples and tools' settings. Docs are
/// searched, since `docs/openapi.yaml` is often the real one.
bool is_never_searched(std::string_view path);

}  // namespace semproof::contracts
