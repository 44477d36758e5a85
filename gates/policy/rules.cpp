#include "gates/policy/rules.h"

namespace semproof::policy {

const Rule kChangesetMissing{{
    .id = "changeset-missing",
    .gate = "check",
    .summary = "A package's contracts changed, and no changeset of this branch names it",
    .explanation = "Without a changeset the change ships unannounced, under whatever version comes "
                   "next. `semproof changeset write` writes the one that the evidence calls for. "
                   "Private and ignored packages need none.",
}};

const Rule kLevelUnderstated{{
    .id = "level-understated",
    .gate = "check",
    .summary = "The declared level is below the measured one",
    .explanation =
        "Users who trust the version number will take this release without looking. Raise the "
        "level in the changeset, the version or --declared, or take the change back.",
}};

const Rule kLevelOverstated{{
    .id = "level-overstated",
    .gate = "check",
    .severity = Severity::kNote,
    .summary = "The declared level is above the measured one",
    .explanation = "Code can change in ways that no contract shows, so this is only a note, unless "
                   "`changesets.overstating` is `refuse`.",
}};

const Rule kMajorRefused{{
    .id = "major-refused",
    .gate = "check",
    .summary = "The policy allows no major release",
    .explanation = "Under launch-window, or `changesets.major: refuse`, a breaking change ships as "
                   "minor. In pre mode this is a note, and --allow-major lifts it for one run.",
}};

const Rule kDeclarationUntrue{{
    .id = "declaration-untrue",
    .gate = "check",
    .summary = "A declaration line denies something that the evidence shows",
    .explanation = "A `Contract:`, `Clause-②:` or `Metadata-protocol:` line is held to the "
                   "measured change of the packages that its changeset names. The pull request's "
                   "line is held to the whole branch.",
}};

const Rule kDeclarationOverstated{{
    .id = "declaration-overstated",
    .gate = "check",
    .severity = Severity::kNote,
    .summary = "A declaration line claims more than the evidence shows",
    .explanation = "The change may lie outside the measured contracts, so this is only a note, "
                   "unless `changesets.overstating` is `refuse`.",
}};

const Rule kKindLevelMismatch{{
    .id = "kind-level-mismatch",
    .gate = "check",
    .summary = "The declared kind and the declared level do not go together",
    .explanation = "Under the protocol-kind policy the kind sets the level: `added`, `narrowed` "
                   "and `semantic` need a package at minor or above, and `none` allows only patch.",
}};

const Rule kMeaningUnmeasured{{
    .id = "meaning-unmeasured",
    .gate = "check",
    .severity = Severity::kWarning,
    .summary = "A description changed, and the changeset says that no meaning did",
    .explanation = "No tool can tell a reworded description from a new meaning. Declare `semantic` "
                   "if the meaning changed. To have every such edit count as one, give its rule "
                   "`effect: semantic` under `rules`.",
}};

const Rule kMigrationUntrue{{
    .id = "migration-untrue",
    .gate = "check",
    .summary = "A migration marker's claim does not hold",
    .explanation =
        "Registered ids must be in the registry, and one of them must be new. Each `not-required` "
        "category has a condition of its own, which is checked against the repository.",
}};

const Rule kChangesetWithdrawn{{
    .id = "changeset-withdrawn",
    .gate = "check",
    .severity = Severity::kWarning,
    .summary = "The branch removes or lowers a changeset that is waiting for release",
    .explanation = "The change that it announced is already on the base branch. Unless this branch "
                   "takes that change back, it will ship under too low a version.",
}};

const Rule kReleaseExempt{{
    .id = "release-exempt",
    .gate = "check",
    .severity = Severity::kWarning,
    .summary = "A contract changed, and nothing holds the change to a level",
    .explanation =
        "The package is private or ignored on both sides of the branch, or was never released, or "
        "--skip-changeset was given. The change is still measured and listed. A level "
        "that is declared for a private package is held to it all the same.",
}};

const Rule kPackageRemoved{{
    .id = "package-removed",
    .gate = "check",
    .summary = "A published package with contracts is gone or renamed",
    .explanation = "No changeset can name a package that does not exist, so no version warns its "
                   "users. Release a last version that says so first; then list the package under "
                   "`release.retired` in semproof.yaml, with its successor if it was renamed.",
}};

const Rule kPackageRetired{{
    .id = "package-retired",
    .gate = "check",
    .severity = Severity::kWarning,
    .summary = "A package is removed or renamed, as semproof.yaml declares",
    .explanation = "Its users get no version that warns them, so tell them another way, such as "
                   "with `npm deprecate`. The entry can go after the next release.",
}};

const Rule kVersionLowered{{
    .id = "version-lowered",
    .gate = "check",
    .summary = "A package's version is below one that it has had",
    .explanation = "The next release would take a number that is used already, or never reach "
                   "users who ask for the latest. A bad merge does this. Where releases are "
                   "tagged, a version that never got its tag may be taken back.",
}};

const Rule kReleaseTagMissing{{
    .id = "release-tag-missing",
    .gate = "release",
    .severity = Severity::kWarning,
    .summary = "The tag of a package's last release is not in this clone",
    .explanation = "Without it, nothing says what the package's users have, so its next version is "
                   "not measured. Fetch the tags, say how they are named with `release.tags`, or "
                   "name the last release with --since.",
}};

const Rule kWaiverAdded{{
    .id = "waiver-added",
    .gate = "check",
    .severity = Severity::kWarning,
    .summary = "The branch adds, renews or extends a waiver",
    .explanation = "The waiver counts at once, so a branch can excuse its own break. This shows "
                   "the reviewer what is excused and why. No waiver or rule can hide it.",
}};

const Rule kRuleLowered{{
    .id = "rule-lowered",
    .gate = "check",
    .severity = Severity::kWarning,
    .summary = "The branch makes a rule ask for less",
    .explanation = "The setting counts at once, for this branch and every later one. This shows "
                   "the reviewer which rule it is, and how many of the branch's findings it "
                   "touches. No waiver or rule can hide it.",
}};

const Rule kWaiverStale{{
    .id = "waiver-stale",
    .gate = "check",
    .summary = "A waiver matches no finding",
    .explanation = "A waiver lasts until its change is released. One that a branch adds in vain is "
                   "an error. One that has merged troubles no other branch, and gets a warning "
                   "once a release has shipped it: it excuses nothing from then on, so remove it.",
}};

const Rule kWaiverExpired{{
    .id = "waiver-expired",
    .gate = "check",
    .summary = "A waiver is past its last day",
    .explanation = "It no longer excuses its finding. Deal with the finding, or renew the waiver "
                   "with a new date and reason.",
}};

const Rule kWaiverUnfounded{{
    .id = "waiver-unfounded",
    .gate = "check",
    .summary = "A waiver's promise does not support it",
    .explanation =
        "A promise makes a widening a fix, because the wider behaviour was already published. It "
        "applies to no other effect, and a file that it cites must exist at the merge base.",
}};

}  // namespace semproof::policy
