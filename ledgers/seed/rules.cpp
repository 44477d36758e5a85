#include "ledgers/seed/rules.h"

namespace semproof::seed {

const Rule kSeedShape{{
    .id = "seed-shape",
    .gate = "seed check",
    .summary = "A dataset breaks its closed schema",
    .explanation =
        "The loader refuses an unknown key, since it would otherwise load on the defaults rather "
        "than on what was written. schemas/seed.schema.json has the shape.",
}};

const Rule kSeedField{{
    .id = "seed-field",
    .gate = "seed check",
    .summary = "A seed names an object or a field that is not defined",
    .explanation = "The engine refuses such a row, and a wrong key of `columns` protects nothing.",
}};

const Rule kSeedValue{{
    .id = "seed-value",
    .gate = "seed check",
    .summary = "A record has a value that its field refuses",
    .explanation = "A required value is missing, a type, an option or a bound is wrong, or a "
                   "`$file` has no matching entry.",
}};

const Rule kSeedKey{{
    .id = "seed-key",
    .gate = "seed check",
    .summary = "A key is empty, repeated, or no field at all",
    .explanation = "A record without a key never matches, so each replay inserts it again. Two "
                   "records with one key are both inserted.",
}};

const Rule kSeedReference{{
    .id = "seed-reference",
    .gate = "seed check",
    .summary = "A reference finds no row, or is no key",
    .explanation = "Each environment and locale is loaded into an empty database. It is only a "
                   "warning if nothing seeds the target, whose rows may exist already.",
}};

const Rule kSeedOrder{{
    .id = "seed-order",
    .gate = "seed check",
    .summary = "No order can load these datasets",
    .explanation =
        "A cycle loads only if one of its references is optional, and so can wait for the second "
        "pass. `dependsOn` may not name its own object, one outside the load, or close a cycle.",
}};

const Rule kSeedDuplicates{{
    .id = "seed-duplicates",
    .gate = "seed check",
    .severity = Severity::kWarning,
    .summary = "A mode adds every row again on each replay",
    .explanation = "Neither `insert` nor `replace` matches or deletes anything.",
}};

const Rule kSeedModeRefused{{
    .id = "seed-mode-refused",
    .gate = "seed check",
    .summary = "A mode is not among the allowed ones",
    .explanation = "`seeds.modes` in semproof.yaml lists them.",
}};

const Rule kSeedStateUndeclared{{
    .id = "seed-state-undeclared",
    .gate = "seed check",
    .severity = Severity::kWarning,
    .summary = "A value is no state of its field's state machine",
    .explanation = "No transition leads out of it, or into it.",
}};

const Rule kSeedLoadError{{
    .id = "seed-load-error",
    .gate = "seed check",
    .summary = "The load would report an error",
    .explanation = "The engine refuses a row, or a reference stays unresolved.",
}};

const Rule kSeedOverwrite{{
    .id = "seed-overwrite",
    .gate = "seed check",
    .severity = Severity::kWarning,
    .summary = "A replay would overwrite a stored value",
    .explanation = "The loader logs nothing when it does. If users or jobs change this column, "
                   "make it create-only.",
}};

const Rule kSeedUnevaluated{{
    .id = "seed-unevaluated",
    .gate = "seed check",
    .severity = Severity::kWarning,
    .summary = "An expression is not evaluated",
    .explanation = "Only `today`, `daysAgo`, `daysFromNow` and `duration` are. If a count depends "
                   "on another, the plan is not measured.",
}};

}  // namespace semproof::seed
