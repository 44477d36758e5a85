#pragma once

#include <string>
#include <vector>

#include "gates/contracts/openapi/operation.h"

namespace semproof::contracts {

struct ComponentChange {
  std::string name;  ///< "components/schemas/Order".
  std::vector<Finding> findings;
};

/// For a description that has no operations, and so offers nothing but its components. Each is
/// compared as what it is, and a schema in the role that the user gave.
std::vector<ComponentChange> compare_offered_components(ApiJudges& judges);

/// One finding for each component that no operation uses, and that came, went or changed in more
/// than wording. Call it after all operations were compared.
std::vector<Finding> compare_unused_components(ApiJudges& judges);

}  // namespace semproof::contracts
