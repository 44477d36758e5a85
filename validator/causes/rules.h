#pragma once

#include "validator/finding/rule.h"

namespace semproof::causes {

extern const Rule kValueRefused;
extern const Rule kValueAccepted;
extern const Rule kValuesListed;
extern const Rule kValuesUnlisted;
extern const Rule kTypeChanged;
extern const Rule kLimitChanged;
extern const Rule kPatternChanged;
extern const Rule kPropertyAdded;
extern const Rule kPropertyRemoved;
extern const Rule kPropertyRetired;
extern const Rule kRequiredAdded;
extern const Rule kRequiredRemoved;
extern const Rule kObjectClosed;
extern const Rule kObjectOpened;
extern const Rule kAlternativeRemoved;
extern const Rule kAlternativeAdded;
extern const Rule kUnionAmbiguous;
extern const Rule kConditionChanged;
extern const Rule kSchemaNarrowed;
extern const Rule kSchemaWidened;
extern const Rule kFormatChanged;
extern const Rule kDefaultChanged;
extern const Rule kContentChanged;
extern const Rule kDiscriminatorChanged;
extern const Rule kExtensibleEnumChanged;
extern const Rule kInvariantChanged;
extern const Rule kKeywordUnread;
extern const Rule kAnnotationChanged;
extern const Rule kSchemaRewritten;
extern const Rule kUndecided;

}  // namespace semproof::causes
