#include "gates/evidence/rules.h"

namespace semproof::evidence {

const Rule kContractMoved{{
    .id = "contract-moved",
    .gate = "check",
    .severity = Severity::kNote,
    .summary = "A contract now belongs to another package",
    .explanation = "The package that had it no longer ships it, which is breaking there, and the "
                   "other package gains it.",
    .example = "a package.json appears in the folder of a schema, or `package:` changes",
}};

const Rule kContractUnmeasured{{
    .id = "contract-unmeasured",
    .gate = "check",
    .severity = Severity::kWarning,
    .summary = "Something could not be measured",
    .explanation = "A `generate` command failed or was not allowed to run, a baseline or a "
                   "migration registry is missing, a changed file may be a contract but is not "
                   "read as one, or no contract was found. Unless something fails, the verdict is "
                   "not measured.",
    .example = "semproof check --no-exec, with `generate: npm run build`",
}};

const Rule kConfigChanged{{
    .id = "config-changed",
    .gate = "check",
    .severity = Severity::kWarning,
    .summary = "The branch changes what `check` measures or demands",
    .explanation =
        "The new settings apply, so a reviewer should read them. A contract that only the merge "
        "base names is still measured, so that dropping it from the list hides nothing.",
    .example = "policy: semver becomes policy: launch-window",
}};

}  // namespace semproof::evidence
