#include "gates/traffic/probing/rules.h"

namespace semproof::probing {

const Rule kLimitMoved{{
    .id = "limit-moved",
    .gate = "probe",
    .summary = "A server takes other numbers, lengths or counts than it did",
    .explanation = "Both limits were found by bisection. One that takes less breaks the clients "
                   "that sent more; one that takes more is minor.",
}};

const Rule kProbeIncomplete{{
    .id = "probe-incomplete",
    .gate = "probe",
    .severity = Severity::kWarning,
    .summary = "A part of the probe could not be done",
    .explanation = "A server died, hung or limited the rate, a login failed, or the time ran out. "
                   "What it touches is not measured. Lift rate limits for the probe, and list an "
                   "operation that stops the server under `exclude`.",
}};

const Rule kOperationUncovered{{
    .id = "operation-uncovered",
    .gate = "probe",
    .severity = Severity::kWarning,
    .summary = "An operation accepted no request",
    .explanation = "Only its refusals were compared. That is reported if it holds for most "
                   "operations, and with --require-coverage for any. Give the scenario a step "
                   "that the operation accepts.",
}};

}  // namespace semproof::probing
