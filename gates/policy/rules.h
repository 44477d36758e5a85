#pragma once

#include "validator/finding/rule.h"

namespace semproof::policy {

extern const Rule kChangesetMissing;
extern const Rule kLevelUnderstated;
extern const Rule kLevelOverstated;
extern const Rule kMajorRefused;
extern const Rule kDeclarationUntrue;
extern const Rule kDeclarationOverstated;
extern const Rule kKindLevelMismatch;
extern const Rule kMeaningUnmeasured;
extern const Rule kMigrationUntrue;
extern const Rule kChangesetWithdrawn;
extern const Rule kReleaseExempt;
extern const Rule kPackageRemoved;
extern const Rule kPackageRetired;
extern const Rule kVersionLowered;
extern const Rule kReleaseTagMissing;
extern const Rule kWaiverAdded;
extern const Rule kRuleLowered;
extern const Rule kWaiverStale;
extern const Rule kWaiverExpired;
extern const Rule kWaiverUnfounded;

}  // namespace semproof::policy
