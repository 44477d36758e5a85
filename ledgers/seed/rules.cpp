#include "ledgers/seed/rules.h"

namespace semproof::seed {

const Rule kSeedShape{{
    .id = "seed-shape",
    .gate = "seed check",
    .summary = "A dataset breaks its closed schema",
    .explanation =
        "The loader refuses an unknown key, since it would otherwise load on the defaults rather "
        "than on what was written. schemas/seed.schema.json has the shape.",
    .example = "{object: account, rows: []}",
}};

const Rule kSeedField{{
    .id = "seed-field",
    .gate = "seed check",
    .summary = "A seed names an object or a field that is not defined",
    .explanation = "The engine refuses such a row, and a wrong key of `columns` protects nothing.",
    .example = "{object: account, records: [{nmae: Acme}]}",
}};

const Rule kSeedValue{{
    .id = "seed-value",
    .gate = "seed check",
    .summary = "A record has a value that its field refuses",
    .explanation = "A required value is missing, a type, an option or a bound is wrong, or a "
                   "`$file` has no matching entry.",
    .example = "{tier: platinum}, where the options are free and gold",
}};

const Rule kSeedKey{{
    .id = "seed-key",
    .gate = "seed check",
    .summary = "A key is empty, repeated, or no field at all",
    .explanation = "A record without a key never matches, so each replay inserts it again. Two "
                   "records with one key are both inserted.",
    .example = "{externalId: emial, records: [{email: a@example.com}]}",
}};

const Rule kSeedReference{{
    .id = "seed-reference",
    .gate = "seed check",
    .summary = "A reference finds no row, or is no key",
    .explanation = "Each environment and locale is loaded into an empty database. It is only a "
                   "warning if nothing seeds the target, whose rows may exist already.",
    .example = "a task in prod refers to an account that only dev seeds",
}};

const Rule kSeedOrder{{
    .id = "seed-order",
    .gate = "seed check",
    .summary = "No order can load these datasets",
    .explanation =
        "A cycle loads only if one of its references is optional, and so can wait for the second "
        "pass. `dependsOn` may not name its own object, one outside the load, or close a cycle.",
    .example = "dept.head and emp.dept are both required",
}};

const Rule kSeedDuplicates{{
    .id = "seed-duplicates",
    .gate = "seed check",
    .severity = Severity::kWarning,
    .summary = "A mode adds every row again on each replay",
    .explanation = "Neither `insert` nor `replace` matches or deletes anything.",
    .example = "mode: replace",
}};

const Rule kSeedModeRefused{{
    .id = "seed-mode-refused",
    .gate = "seed check",
    .summary = "A mode is not among the allowed ones",
    .explanation = "`seeds.modes` in semproof.yaml lists them.",
    .example = "seeds: {modes: [upsert, ignore]}\n"
               "mode: insert",
}};

const Rule kSeedStateUndeclared{{
    .id = "seed-state-undeclared",
    .gate = "seed check",
    .severity = Severity::kWarning,
    .summary = "A value is no state of its field's state machine",
    .explanation = "No transition leads out of it, or into it.",
    .example = "{status: archived}, with transitions among open and done",
}};

const Rule kSeedLoadError{{
    .id = "seed-load-error",
    .gate = "seed check",
    .summary = "The load would report an error",
    .explanation = "The engine refuses a row, or a reference stays unresolved.",
    .example = "a replay moves a row from done to open, which its state machine forbids",
}};

const Rule kSeedOverwrite{{
    .id = "seed-overwrite",
    .gate = "seed check",
    .severity = Severity::kWarning,
    .summary = "A replay would overwrite a stored value",
    .explanation = "The loader logs nothing when it does. If users or jobs change this column, "
                   "make it create-only.",
    .example = "stored: {status: overdue}\n"
               "seed:   {status: partial}",
}};

const Rule kSeedUnevaluated{{
    .id = "seed-unevaluated",
    .gate = "seed check",
    .severity = Severity::kWarning,
    .summary = "An expression is not evaluated",
    .explanation = "Only `today`, `daysAgo`, `daysFromNow` and `duration` are. If a count depends "
                   "on another, the plan is not measured.",
    .example = R"({dialect: cel, source: "os.user.id"})",
}};

}  // namespace semproof::seed
