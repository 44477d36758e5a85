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
extern const Rule kAccessOpened;
extern const Rule kDeletedReadable;
extern const Rule kValueFormat;
extern const Rule kRowsReordered;
extern const Rule kRowsGone;
extern const Rule kWriteRepeated;
extern const Rule kAnswerNonconforming;
extern const Rule kExchangeUnpaired;
extern const Rule kAnswerUnknown;

/// Whether a rule is about access. No level allows its findings: they fail until they are waived.
inline bool needs_waiver(const Rule& rule) {
  return &rule == &kAccessOpened || &rule == &kDeletedReadable;
}

}  // namespace semproof::traffic
