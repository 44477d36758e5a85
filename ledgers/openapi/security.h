#pragma once

#include <string>
#include <vector>

#include "ledgers/openapi/api.h"

namespace semproof::openapi {

/// The ways in that a `security` list gives. Adds the schemes that it names to `api.schemes`, and a
/// malformed list to `unread`.
std::vector<Requirement> read_security(Api& api, const Part& list, Unread& unread);

/// The ways in that one scheme gives: one, or one for each OAuth flow.
std::vector<Scheme> read_scheme(Api& api, const std::string& name);

}  // namespace semproof::openapi
