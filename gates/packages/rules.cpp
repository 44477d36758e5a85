#include "gates/packages/rules.h"

namespace semproof::changeset {

const Rule kChangesetUnreadable{{
    .id = "changeset-unreadable",
    .gate = "changeset",
    .summary = "The Changesets tool cannot read this changeset",
    .explanation =
        "A changeset is YAML front matter between two `---` lines, with one `name: level` entry "
        "for each package. One file that cannot be read stops the whole release.",
}};

const Rule kChangesetEmpty{{
    .id = "changeset-empty",
    .gate = "changeset",
    .summary = "A changeset names no package",
    .explanation =
        "It says that a branch needs no release, and is only a note. It covers no measured change. "
        "A release made only of empty changesets succeeds and publishes nothing, so "
        "`changesets.empty: refuse` and the objectstack preset fail a branch that adds one.",
}};

const Rule kChangesetPreamble{{
    .id = "changeset-preamble",
    .gate = "changeset",
    .severity = Severity::kWarning,
    .summary = "Text stands before the front matter",
    .explanation =
        "The Changesets tool drops whatever comes before the first `---`. Move it into the body.",
}};

const Rule kChangesetMixed{{
    .id = "changeset-mixed",
    .gate = "changeset",
    .summary = "A changeset names both a package that is versioned and one that is not",
    .explanation = "The Changesets tool refuses to release a changeset that mixes ignored or "
                   "unversioned packages with others. Split it in two.",
}};

const Rule kPackageUnknown{{
    .id = "package-unknown",
    .gate = "changeset",
    .summary = "A changeset names a package that the workspace does not have",
    .explanation = "Such an entry declares nothing, and stops the release. Packages come from the "
                   "npm, Yarn, pnpm or Lerna workspace, and from `packages` in semproof.yaml.",
}};

const Rule kGroupInvalid{{
    .id = "group-invalid",
    .gate = "changeset",
    .summary = "A group in .changeset/config.json does not fit the workspace",
    .explanation = "Under Changesets 2, each name or glob under `fixed`, `linked` and `ignore` "
                   "must match a package. "
                   "A package may be in one group, and may not need a package that is ignored or "
                   "not versioned. With `changesets.lockstep`, "
                   "every public package must also be in a fixed group.",
}};

const Rule kDeclarationMalformed{{
    .id = "declaration-malformed",
    .gate = "changeset",
    .summary = "A declaration line has a value that cannot be read",
    .explanation =
        "The line is there, so its author meant to declare something, but what is unclear. Values "
        "are case-sensitive, and a template's `yes|no` is not an answer.",
}};

const Rule kDeclarationNearMiss{{
    .id = "declaration-near-miss",
    .gate = "changeset",
    .severity = Severity::kWarning,
    .summary = "A line resembles a declaration and is not one",
    .explanation = "It declares nothing, and never counts as `no`. Start a line with the exact key "
                   "and a colon.",
}};

const Rule kDeclarationMissing{{
    .id = "declaration-missing",
    .gate = "changeset",
    .summary = "A required declaration line is absent",
    .explanation = "Only a preset or `changesets.lines` asks for a line. It belongs in each new "
                   "changeset, and in the pull request's body when that is given.",
}};

const Rule kDeclarationConflict{{
    .id = "declaration-conflict",
    .gate = "changeset",
    .summary = "Two declarations about one change disagree",
    .explanation =
        "The lines of one changeset must tell one story, and the pull request's line must say what "
        "its changesets say. The kind `narrowed` goes with a declared narrowing.",
}};

const Rule kMigrationMissing{{
    .id = "migration-missing",
    .gate = "changeset",
    .summary = "A breaking changeset does not say how users get across the break",
    .explanation = "Under `changesets.migration` or a preset that sets it, a breaking changeset "
                   "has exactly one marker, which names its migrations or says why none is needed.",
}};

const Rule kMigrationMalformed{{
    .id = "migration-malformed",
    .gate = "changeset",
    .summary = "A migration marker cannot be read, or there are two",
    .explanation =
        "A marker is `registered` with ids, or `not-required` with a known category in brackets "
        "and a reason of at least 40 characters. This is a warning unless markers are required.",
}};

}  // namespace semproof::changeset
