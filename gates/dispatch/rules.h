#pragma once

#include "validator/finding/rule.h"

namespace semproof::dispatch {

extern const Rule kGateFailed;
extern const Rule kGateNotMeasured;
extern const Rule kGateUnrun;
extern const Rule kGateDropped;
extern const Rule kGateUnreachable;
extern const Rule kRecordStale;

}  // namespace semproof::dispatch
