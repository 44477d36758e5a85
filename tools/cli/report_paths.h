#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tools/cli/command.h"

namespace semproof::cli {

/// Turns a file's name in a report of `command` into its path from the repository's root, which is
/// how GitHub finds it. A file outside the repository, or in a tarball, keeps its name.
std::function<std::string(const std::string&)> paths_from_root(std::string_view command,
                                                               const Arguments& arguments);

}  // namespace semproof::cli
