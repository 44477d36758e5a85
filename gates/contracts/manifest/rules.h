#pragma once

#include "validator/finding/rule.h"

// Entry points and commands that come and go are `name-added` and `name-removed`.

namespace semproof::contracts {

extern const Rule kEntryPointEsmOnly;
extern const Rule kEntryPointInvalid;
extern const Rule kEngineNarrowed;
extern const Rule kEngineWidened;
extern const Rule kPeerNarrowed;
extern const Rule kPeerWidened;
extern const Rule kPlatformDropped;
extern const Rule kPlatformAdded;

}  // namespace semproof::contracts
