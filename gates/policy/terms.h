#pragma once

#include <optional>
#include <string>

#include "gates/evidence/evidence.h"

namespace semproof::policy {

using evidence::ApiVersions;
using evidence::Evidence;
using evidence::Exemption;
using evidence::PackageChange;

/// What is declared and allowed from outside the repository: by options, or by a pull request.
struct Terms {
  std::optional<Level> declared{};       ///< Stands for every package's declaration.
  std::optional<std::string> pr_body{};  ///< A file with the pull request's description.
  bool skip_changeset = false;
  bool allow_major = false;
};

}  // namespace semproof::policy
