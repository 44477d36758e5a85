#pragma once

#include "validator/finding/rule.h"

namespace semproof::ablate {

extern const Rule kPredictionFailed;
extern const Rule kAblationUnproven;
extern const Rule kAblationRecovered;
extern const Rule kRestoreUnproven;

}  // namespace semproof::ablate
