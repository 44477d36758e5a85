#pragma once

#include <string>
#include <vector>

#include "ledgers/openapi/api.h"

namespace semproof::contracts {

/// Whether a caller with these credentials meets one of the requirements.
bool lets_in(const std::vector<openapi::Requirement>& requirements,
             const openapi::Requirement& held);

std::string describe_requirement(const openapi::Requirement& requirement);

}  // namespace semproof::contracts
