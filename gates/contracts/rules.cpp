#include "gates/contracts/rules.h"

namespace semproof::contracts {

const Rule kContractUnmeasured{{
    .id = "contract-unmeasured",
    .gate = "check",
    .severity = Severity::kWarning,
    .summary = "Something could not be measured",
    .explanation = "A changed file is or may be a contract and was not understood, a `generate` "
                   "command failed or was not allowed to run, a baseline or a migration registry "
                   "is missing, or no contract was found. Unless something fails, the verdict is "
                   "not measured. A file that was not understood is no obstacle once its package "
                   "declares the highest level that it could call for.",
}};

const Rule kChangeUncovered{{
    .id = "change-uncovered",
    .gate = "check",
    .severity = Severity::kWarning,
    .summary = "A changed file can alter what a package does, and no contract shows how",
    .explanation = "Reported under --require-coverage, where it makes the verdict not measured. "
                   "Without that option the file is only listed, and the level is a lower bound.",
}};

}  // namespace semproof::contracts
