#pragma once

#include "validator/finding/rule.h"

namespace semproof::envelope {

extern const Rule kEnvelopeShape;
extern const Rule kEnvelopeStatus;
extern const Rule kBatchCounters;
extern const Rule kBatchOrder;
extern const Rule kBatchTail;
extern const Rule kBatchAtomic;
extern const Rule kReceiptCounts;
extern const Rule kReceiptLanded;
extern const Rule kResponseUnreadable;
extern const Rule kResponseUndescribed;
extern const Rule kResponseHeader;
extern const Rule kBaselineStale;

}  // namespace semproof::envelope
