#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "gates/workspace/file_tree.h"

namespace semproof {

/// What the symbolic link at a path says; nothing if there is no link.
using LinkReader = std::function<std::optional<std::string>(const std::string& path)>;

/// The same for a path on disk.
std::optional<std::string> read_link(const std::string& path);

/// Walks `path` a name at a time, as the kernel does. `root` is the tree's folder on disk, so that
/// an absolute link into the tree stays in it. Links outside the tree are not followed.
LinkTrail follow_links(std::string_view path, std::string_view root, const LinkReader& link_at);

}  // namespace semproof
