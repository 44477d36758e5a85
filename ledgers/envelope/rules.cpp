#include "ledgers/envelope/rules.h"

namespace semproof::envelope {

const Rule kEnvelopeShape{{
    .id = "envelope-shape",
    .gate = "envelope",
    .summary = "A response lacks the shape of its profile",
    .explanation =
        "A success has `data` and no `error`, a failure has an `error` with a code and a message, "
        "and neither has other keys than `meta`. schemas/envelope.schema.json has each shape.",
}};

const Rule kEnvelopeStatus{{
    .id = "envelope-status",
    .gate = "envelope",
    .summary = "A body disagrees with its HTTP status",
    .explanation = "A success travels with an error status, or problem details name another status "
                   "than their response has.",
}};

const Rule kBatchCounters{{
    .id = "batch-counters",
    .gate = "envelope",
    .summary = "A batch's counters do not add up",
    .explanation = "`total` is the number of records asked and of rows answered, `succeeded` and "
                   "`failed` are the tallies of the rows, and `success` says that none failed. A "
                   "row that was not attempted counts as failed.",
}};

const Rule kBatchOrder{{
    .id = "batch-order",
    .gate = "envelope",
    .summary = "A batch's rows are not in the request's order",
    .explanation = "Clients match rows to records by position, so a row's `index` is its position "
                   "and its `id` is the record's.",
}};

const Rule kBatchTail{{
    .id = "batch-tail",
    .gate = "envelope",
    .summary = "The rows after a failure have the wrong state",
    .explanation = "Unless `continueOnError` is set without `atomic`, every row after the first "
                   "failure is NOT_ATTEMPTED, and no other row is.",
}};

const Rule kBatchAtomic{{
    .id = "batch-atomic",
    .gate = "envelope",
    .summary = "An atomic batch keeps rows, or another one rolls back",
    .explanation = "When a row of an atomic batch fails, every row before it is ROLLED_BACK. That "
                   "state occurs nowhere else.",
}};

const Rule kReceiptCounts{{
    .id = "receipt-counts",
    .gate = "envelope",
    .summary = "A publish receipt's counts disagree with the rest of it",
    .explanation =
        "`inserted` is the sum of what `landed` lists, or more after a throw. `landed: []` says "
        "that a load ran and nothing finished; an absent `landed` says nothing.",
}};

const Rule kReceiptLanded{{
    .id = "receipt-landed",
    .gate = "envelope",
    .summary = "A publish receipt's lists of ids are inconsistent",
    .explanation = "Each object has one entry, in which no id repeats. `ids` holds the first 200 "
                   "of `total`, and `truncated` says that there are more.",
}};

const Rule kResponseUnreadable{{
    .id = "response-unreadable",
    .gate = "envelope",
    .summary = "A response is not JSON, or its body was not recorded",
    .explanation = "It is an error if the response claims to be JSON or has a profile, and "
                   "otherwise a warning. A body that the recording lacks is not measured.",
}};

const Rule kResponseUndescribed{{
    .id = "response-undescribed",
    .gate = "envelope",
    .summary = "An OpenAPI profile does not describe a response",
    .explanation = "The description lacks the operation, the status or the media type.",
}};

const Rule kResponseHeader{{
    .id = "response-header",
    .gate = "envelope",
    .summary = "A response lacks a required header, or has one that does not fit",
    .explanation = "The OpenAPI description declares the header for this operation and status.",
}};

const Rule kBaselineStale{{
    .id = "baseline-stale",
    .gate = "envelope",
    .summary = "A baseline lists a violation that no longer occurs",
    .explanation = "It would excuse the fault if it came back. A baseline only shrinks: "
                   "--update-baseline drops such entries and never adds one.",
}};

}  // namespace semproof::envelope
