#include "gates/contracts/manifest/rules.h"

namespace semproof::contracts {

const Rule kEntryPointEsmOnly{{
    .id = "entry-point-esm-only",
    .gate = "diff",
    .summary = "An entry point that was CommonJS is now an ES module",
    .explanation = "`require` of it throws on Node before 20.19 and 22.12, and later versions give "
                   "a namespace where they gave `module.exports`. Keep a CommonJS file under the "
                   "`require` condition, or release a major.",
}};

const Rule kEntryPointInvalid{{
    .id = "entry-point-invalid",
    .gate = "diff",
    .severity = Severity::kWarning,
    .summary = "Node refuses a new part of `exports`",
    .explanation = "A target starts with `./`, and has no segment `.`, `..` or `node_modules`. An "
                   "object has subpaths or conditions as its keys, and not both.",
}};

const Rule kEngineNarrowed{{
    .id = "engine-narrowed",
    .gate = "diff",
    .summary = "`engines` refuses a version that it allowed",
    .explanation = "Yarn, and npm or pnpm under `engine-strict`, refuse to install the package on "
                   "that version. An engine that is not named is allowed in every version.",
}};

const Rule kEngineWidened{{
    .id = "engine-widened",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "`engines` allows a version that it refused",
    .explanation = "The package supports more than it did. That is minor.",
}};

const Rule kPeerNarrowed{{
    .id = "peer-narrowed",
    .gate = "diff",
    .summary = "A peer dependency refuses a version that it allowed, or is newly required",
    .explanation = "A project with that version of the peer, or without the peer, no longer "
                   "installs cleanly. A range on a sibling that the release tool writes is exempt.",
}};

const Rule kPeerWidened{{
    .id = "peer-widened",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A peer dependency allows more, is no longer required, or is new and optional",
    .explanation = "The package works beside more than it did. That is minor.",
}};

const Rule kPlatformDropped{{
    .id = "platform-dropped",
    .gate = "diff",
    .summary = "`os`, `cpu` or `libc` refuses a platform that it allowed",
    .explanation = "Installing the package there fails with EBADPLATFORM.",
}};

const Rule kPlatformAdded{{
    .id = "platform-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "`os`, `cpu` or `libc` allows a platform that it refused",
    .explanation = "The package installs in more places. That is minor.",
}};

}  // namespace semproof::contracts
