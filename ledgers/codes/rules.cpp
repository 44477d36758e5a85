#include "ledgers/codes/rules.h"

namespace semproof::codes {

const Rule kCodeMalformed{{
    .id = "code-malformed",
    .gate = "ledger check",
    .summary = "A code does not match the pattern for codes",
    .explanation = "By default codes are in upper snake case. Set `ledger.code-pattern` for "
                   "another convention.",
}};

const Rule kOwnerMalformed{{
    .id = "owner-malformed",
    .gate = "ledger check",
    .summary = "An owner does not match the pattern for owners",
    .explanation = "By default an owner is an npm package's name, in the scope that three quarters "
                   "of the owners share. Set `ledger.owner-pattern` for another convention.",
}};

const Rule kCodeRepeated{{
    .id = "code-repeated",
    .gate = "ledger check",
    .summary = "One owner lists a code twice",
    .explanation = "The same code under several owners is correct: each emitter has a row.",
}};

const Rule kCodeNumberShared{{
    .id = "code-number-shared",
    .gate = "ledger check",
    .severity = Severity::kWarning,
    .summary = "Two error codes have one number",
    .explanation = "Clients receive only the number, and cannot tell the two apart. That is "
                   "harmless only if one name is an alias of the other.",
}};

const Rule kCodeStandard{{
    .id = "code-standard",
    .gate = "ledger check",
    .summary = "An owner lists a code of the standard catalogue",
    .explanation = "Every package may emit the standard codes without listing them.",
}};

const Rule kCodeSynonym{{
    .id = "code-synonym",
    .gate = "ledger check",
    .summary = "A code says what a standard code says",
    .explanation = "It is the reason phrase of a status that has a default code, or all its words "
                   "occur in one standard code. Clients would have to handle both.",
}};

const Rule kLedgerWaiverInvalid{{
    .id = "ledger-waiver-invalid",
    .gate = "ledger check",
    .summary = "A waiver in the ledger is stale or incomplete",
    .explanation = "A waiver needs a reason, a code that is still registered, and the very code "
                   "that this shadows or the owner that lists it.",
}};

const Rule kCodeUnregistered{{
    .id = "code-unregistered",
    .gate = "ledger check",
    .summary = "A code is sent that the ledger does not have",
    .explanation = "Clients cannot know of it. Register it under the package that sends it, or "
                   "send a registered one.",
}};

const Rule kCodeUnused{{
    .id = "code-unused",
    .gate = "ledger check",
    .severity = Severity::kWarning,
    .summary = "A registered code is never emitted",
    .explanation = "No source outside tests has it. Retire it once no client reads it.",
}};

const Rule kCodeCasing{{
    .id = "code-casing",
    .gate = "ledger check",
    .summary = "Source code uses a code in the wrong case",
    .explanation = "It will never equal a registered code. If the value is not an error code, say "
                   "so on its line: `// semproof-ignore: reason`.",
}};

const Rule kCodeProvenance{{
    .id = "code-provenance",
    .gate = "ledger check",
    .summary = "A package emits a code that it does not list",
    .explanation = "List the code under that package too, or add one of `provenanceWaivers`.",
}};

const Rule kCodeUnresolved{{
    .id = "code-unresolved",
    .gate = "ledger check",
    .severity = Severity::kWarning,
    .summary = "A code is computed, so the scan cannot read it",
    .explanation = "Constants are followed if one value in the sources has their name. Anything "
                   "else is listed, and not checked.",
}};

}  // namespace semproof::codes
