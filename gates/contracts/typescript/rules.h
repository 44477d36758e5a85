#pragma once

#include "validator/finding/rule.h"

namespace semproof::typescript {

extern const Rule kExportRemoved;
extern const Rule kMemberRemoved;
extern const Rule kMemberRequired;
extern const Rule kWriteRefused;
extern const Rule kResultWidened;
extern const Rule kArgumentNarrowed;
extern const Rule kCallRefused;
extern const Rule kTypeArgumentsRefused;
extern const Rule kAbstractAdded;
extern const Rule kEnumValueChanged;
extern const Rule kExportAdded;
extern const Rule kMemberAdded;
extern const Rule kTypeRelaxed;
extern const Rule kTypeBecameAny;
extern const Rule kInternalChanged;
extern const Rule kConstantChanged;
extern const Rule kVariantAdded;
extern const Rule kAnyTyped;
extern const Rule kOutputStricter;
extern const Rule kInputLooser;
extern const Rule kOutputWriteNarrowed;
extern const Rule kClassHarderToFake;
extern const Rule kNameClash;
extern const Rule kComponentRewrapped;
extern const Rule kFormChanged;
extern const Rule kTypesRewritten;
extern const Rule kTypeUndecided;

}  // namespace semproof::typescript
