#include "gates/contracts/surface/rules.h"

namespace semproof::contracts {

const Rule kNameAdded{{
    .id = "name-added",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A public name is new",
    .explanation = "An export, an authorable key, a schema, an entry point or a command was added. "
                   "That is minor.",
}};

const Rule kNameRemoved{{
    .id = "name-removed",
    .gate = "diff",
    .summary = "A public name is gone",
    .explanation = "Whatever imports, writes or runs it stops working. A name that only moves "
                   "between the shards of one entry point is no change.",
}};

const Rule kKeyRetired{{
    .id = "key-retired",
    .gate = "diff",
    .summary = "An authorable key became a tombstone",
    .explanation = "Authors who write it are now refused.",
}};

const Rule kValueOfNameChanged{{
    .id = "value-of-name-changed",
    .gate = "diff",
    .severity = Severity::kNote,
    .summary = "A default, a signature or a tombstone changed",
    .explanation = "Another default is semantic, and minor. Another signature is breaking, since a "
                   "hash cannot show that it is compatible.",
}};

}  // namespace semproof::contracts
