#include "gates/contracts/codes/rules.h"

namespace semproof::contracts {

const Rule kCodeAdded{{
    .id = "code-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An error code is new",
    .explanation = "Registering a code is a widening, and minor.",
    .example = "before: [EXPIRED]\n"
               "after:  [EXPIRED, REVOKED]",
}};

const Rule kCodeRemoved{{
    .id = "code-removed",
    .gate = "diff",
    .summary = "An error code is gone or retired",
    .explanation = "Clients that branch on it no longer meet it.",
    .example = "before: [EXPIRED, REVOKED]\n"
               "after:  [EXPIRED]",
}};

const Rule kCodeRenumbered{{
    .id = "code-renumbered",
    .gate = "diff",
    .summary = "An error code has another number",
    .explanation = "The number is what clients receive. An enum that numbers itself renumbers all "
                   "the members after one that is inserted or removed.",
    .example = "before: enum Fault { TORN, FULL }\n"
               "after:  enum Fault { UNKNOWN, TORN, FULL }",
}};

const Rule kCodeRenamed{{
    .id = "code-renamed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A numeric error code has another name",
    .explanation = "Clients receive the same number. Its name says what it means, so the change is "
                   "semantic, and minor. If the number now stands for another error, that breaks.",
    .example = "before: enum Fault { TORN = 1001 }\n"
               "after:  enum Fault { RIPPED = 1001 }",
}};

const Rule kCodeStatusChanged{{
    .id = "code-status-changed",
    .gate = "diff",
    .summary = "An error code goes with other HTTP statuses",
    .explanation =
        "Clients branch on the status first. Writing statuses down for the first time is cosmetic.",
    .example = "before: {code: EXPIRED, statuses: [401]}\n"
               "after:  {code: EXPIRED, statuses: [403]}",
}};

const Rule kCodeReworded{{
    .id = "code-reworded",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An error code has another description",
    .explanation =
        "The description is all the meaning that a code has, so the change is semantic, and minor.",
    .example = "before: description: The token expired.\n"
               "after:  description: The token or the session expired.",
}};

const Rule kCodeMoved{{
    .id = "code-moved",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An error code has other owners",
    .explanation = "Clients cannot tell which package sent it, so this is cosmetic.",
    .example = "before: \"@shop/auth\": [EXPIRED]\n"
               "after:  \"@shop/core\": [EXPIRED]",
}};

}  // namespace semproof::contracts
