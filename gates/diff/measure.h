#pragma once

#include <string>

#include "gates/diff/diff.h"

namespace semproof::diff {

/// Like `measure`, for two files that the user named, whose paths may differ. Throws `InputError`
/// if they are no kind of contract.
Measurement measure_files(const FileTreePtr& before, const std::string& before_path,
                          const FileTreePtr& after, const std::string& after_path,
                          const Options& options);

}  // namespace semproof::diff
