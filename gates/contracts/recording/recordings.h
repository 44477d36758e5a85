#pragma once

#include "gates/contracts/kind.h"

namespace semproof::contracts {

Confidence detect_recording(std::string_view path, const Value& root);

/// Each HAR file is one subject, judged as `behaviour` judges it.
Measurement compare_recordings(const Comparison& comparison);

}  // namespace semproof::contracts
