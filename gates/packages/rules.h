#pragma once

#include "validator/finding/rule.h"

namespace semproof::changeset {

extern const Rule kChangesetUnreadable;
extern const Rule kChangesetEmpty;
extern const Rule kChangesetPreamble;
extern const Rule kChangesetMixed;
extern const Rule kPackageUnknown;
extern const Rule kGroupInvalid;
extern const Rule kDeclarationMalformed;
extern const Rule kDeclarationNearMiss;
extern const Rule kDeclarationMissing;
extern const Rule kDeclarationConflict;
extern const Rule kMigrationMissing;
extern const Rule kMigrationMalformed;

}  // namespace semproof::changeset
