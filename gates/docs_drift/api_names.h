#pragma once

#include <string>
#include <vector>

#include "gates/config/branch.h"

namespace semproof::docs_drift {

/// A name in a package's TypeScript API that the branch changed.
struct ApiName {
  std::string name;
  bool is_member = false;  ///< Or else an export.
  std::string file;
};

struct ApiNames {
  std::vector<ApiName> names;
  std::vector<std::string> gaps;  ///< Why some types were not compared; a line each.
};

/// Unlike the text of the changed files, this names the member that changed within a declaration.
ApiNames changed_api_names(const Branch& branch);

}  // namespace semproof::docs_drift
