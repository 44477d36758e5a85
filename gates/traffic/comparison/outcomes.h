#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gates/traffic/comparison/answers.h"
#include "gates/traffic/comparison/difference.h"

namespace semproof::traffic {

/// "200", or "404 NOT_FOUND".
std::string outcome_of(const Exchange& exchange);

/// Whether an error code says "not you", as `FORBIDDEN` and `unauthenticated` do.
bool denies_access(std::string_view code);

/// Whether an answer sends the client to a login page.
bool redirects_to_login(const Exchange& exchange);

/// The difference if just one build accepts the request; nothing else can then be compared.
std::optional<Difference> compare_acceptance(const Answers& answers);

/// Puts a change of status or code before what was found in the bodies, and drops what repeats it.
void compare_status(const Exchange& before, const Exchange& after, std::vector<Difference>& found);

/// Whether one answer is a 304 and the other the 200 that it stands for.
bool is_revalidation(const Exchange& before, const Exchange& after);
/// Whether a request's `If-None-Match` names the version that it was then sent in full.
bool ignores_validator(const Exchange& exchange);

}  // namespace semproof::traffic
