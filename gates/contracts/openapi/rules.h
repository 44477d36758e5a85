#pragma once

#include "validator/finding/rule.h"

namespace semproof::contracts {

extern const Rule kOperationAdded;
extern const Rule kOperationRemoved;
extern const Rule kParameterAdded;
extern const Rule kParameterRemoved;
extern const Rule kParameterRequirement;
extern const Rule kSerialisationChanged;
extern const Rule kBodyChanged;
extern const Rule kMediaTypeAdded;
extern const Rule kMediaTypeRemoved;
extern const Rule kResponseAdded;
extern const Rule kResponseRemoved;
extern const Rule kSecurityChanged;
extern const Rule kSunsetBroken;
extern const Rule kDeprecationChanged;
extern const Rule kStabilityChanged;
extern const Rule kServersChanged;
extern const Rule kBasePathChanged;
extern const Rule kLinksChanged;
extern const Rule kOperationIdChanged;
extern const Rule kComponentAdded;
extern const Rule kComponentRemoved;
extern const Rule kUnusedComponentChanged;
extern const Rule kFieldUnread;
extern const Rule kApiReworded;

}  // namespace semproof::contracts
