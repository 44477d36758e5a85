#include "gates/contracts/codes/rules.h"

namespace semproof::contracts {

const Rule kCodeAdded{{
    .id = "code-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An error code is new",
    .explanation = "Registering a code is a widening, and minor.",
}};

const Rule kCodeRemoved{{
    .id = "code-removed",
    .gate = "diff",
    .summary = "An error code is gone or retired",
    .explanation = "Clients that branch on it no longer meet it.",
}};

const Rule kCodeRenumbered{{
    .id = "code-renumbered",
    .gate = "diff",
    .summary = "An error code has another number",
    .explanation = "The number is what clients receive. An enum that numbers itself renumbers all "
                   "the members after one that is inserted or removed.",
}};

const Rule kCodeRenamed{{
    .id = "code-renamed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A numeric error code has another name",
    .explanation = "Clients receive the same number. Its name says what it means, so the change is "
                   "semantic, and minor. If the number now stands for another error, that breaks.",
}};

const Rule kCodeStatusChanged{{
    .id = "code-status-changed",
    .gate = "diff",
    .summary = "An error code goes with other HTTP statuses",
    .explanation =
        "Clients branch on the status first. Writing statuses down for the first time is cosmetic.",
}};

const Rule kCodeReworded{{
    .id = "code-reworded",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An error code has another description",
    .explanation =
        "The description is all the meaning that a code has, so the change is semantic, and minor.",
}};

const Rule kCodeMoved{{
    .id = "code-moved",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "An error code has other owners",
    .explanation = "Clients cannot tell which package sent it, so this is cosmetic.",
}};

}  // namespace semproof::contracts
