#include "gates/ablate/rules.h"

namespace semproof::ablate {

const Rule kPredictionFailed{{
    .id = "prediction-failed",
    .gate = "ablate",
    .summary = "A command did not do as predicted under a mutation",
    .explanation = "One that stays green does not guard the mutated line. A guard that turns red "
                   "shows that the mutation broke more than was meant.",
}};

const Rule kAblationUnproven{{
    .id = "ablation-unproven",
    .gate = "ablate",
    .severity = Severity::kWarning,
    .summary = "A command's result says nothing about the mutation",
    .explanation =
        "It is red without the mutation too, ran out of time, could not start, or exited with 3.",
}};

const Rule kAblationRecovered{{
    .id = "ablation-recovered",
    .gate = "ablate",
    .severity = Severity::kNote,
    .summary = "A file that an interrupted run had left mutated is restored",
    .explanation =
        "The original is written to a journal before the mutation, and the next run puts it back.",
}};

const Rule kRestoreUnproven{{
    .id = "restore-unproven",
    .gate = "ablate",
    .summary = "A mutated file was edited by someone else",
    .explanation = "Neither version is lost: the one that is not in place lies beside the file.",
}};

}  // namespace semproof::ablate
