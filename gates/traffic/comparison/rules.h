#pragma once

#include "validator/finding/rule.h"

namespace semproof::traffic {

extern const Rule kNowRefused;
extern const Rule kNowAccepted;
extern const Rule kRefusalChanged;
extern const Rule kStatusChanged;
extern const Rule kFieldAdded;
extern const Rule kFieldRemoved;
extern const Rule kFieldRetyped;
extern const Rule kFieldMoved;
extern const Rule kAnswerValue;
extern const Rule kMessageReworded;
extern const Rule kHeaderChanged;
extern const Rule kInvariantRestored;
extern const Rule kInvariantBroken;
extern const Rule kExchangeUnpaired;
extern const Rule kAnswerUnknown;

}  // namespace semproof::traffic
