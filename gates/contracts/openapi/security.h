#pragma once

#include <string>
#include <vector>

#include "gates/contracts/openapi/unread.h"
#include "ledgers/openapi/api.h"

namespace semproof::contracts {

/// Whether a caller with these credentials meets one of the requirements.
bool lets_in(const std::vector<openapi::Requirement>& requirements,
             const openapi::Requirement& held);

std::string describe_requirement(const openapi::Requirement& requirement);

/// What changed in the schemes that both sides have under one name, short of whom they let in.
std::vector<Finding> compare_schemes(const openapi::Api& before, const openapi::Api& after,
                                     const TextComparer& texts);

}  // namespace semproof::contracts
