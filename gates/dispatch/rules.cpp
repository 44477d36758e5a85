#include "gates/dispatch/rules.h"

namespace semproof::dispatch {

const Rule kGateFailed{{
    .id = "gate-failed",
    .gate = "gates",
    .summary = "A gate is red",
    .explanation = "It exited with another status than 0 or 3, or ran out of time. The end of its "
                   "log is shown.",
}};

const Rule kGateNotMeasured{{
    .id = "gate-not-measured",
    .gate = "gates",
    .severity = Severity::kWarning,
    .summary = "A gate could not measure, or could not run",
    .explanation = "It exited with 3, a gate that it needs did not pass, or --no-exec was given. "
                   "It never counts as run.",
}};

const Rule kGateUnrun{{
    .id = "gate-unrun",
    .gate = "gates",
    .summary = "A gate is owed, and no record has it",
    .explanation =
        "Commands are matched by their exact text, as `gates list --commands` prints it.",
}};

const Rule kGateDropped{{
    .id = "gate-dropped",
    .gate = "gates",
    .severity = Severity::kWarning,
    .summary = "A gate of the merge base is no longer declared",
    .explanation = "It is not run for this change. A reviewer should know that it is gone.",
}};

const Rule kGateUnreachable{{
    .id = "gate-unreachable",
    .gate = "gates",
    .severity = Severity::kWarning,
    .summary = "A gate's paths match no file",
    .explanation = "No change will ever owe it. The folder has probably moved.",
}};

const Rule kRecordStale{{
    .id = "record-stale",
    .gate = "gates",
    .summary = "A run record is from another tree",
    .explanation =
        "Something changed after the gates ran, so they say nothing about what is here now.",
}};

}  // namespace semproof::dispatch
