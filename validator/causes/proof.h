#pragma once

// The second half of judging a pair: each Suspect of a Survey gets a witness or is dropped.
//
// Soundness: the conclusion's directions come from the two whole schemas, not from the Suspects. A
// direction that breaks is called harmless only when the solver has proven it empty over the
// documents that are not exempt (exemptions.h). In an API that is asked twice, of unions that may
// overlap and of those that may not, and once more of each branch that a client may have chosen.

#include <set>
#include <string>

#include "validator/causes/survey.h"

namespace semproof::causes {

/// `shown` holds the causes that have been given a witness, and gains those that get one now.
Conclusion prove(Survey& survey, std::set<std::string>& shown);

}  // namespace semproof::causes
