#pragma once

#include "gates/diff/kind.h"

namespace semproof::diff {

Likeness detect_recording(std::string_view path, const Value& root);

/// Each HAR file is one subject, judged as `behaviour` judges it.
Measurement compare_recordings(const Comparison& comparison);

}  // namespace semproof::diff
