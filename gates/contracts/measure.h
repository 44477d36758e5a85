#pragma once

#include <string>

#include "gates/contracts/measurement.h"

namespace semproof::contracts {

/// Like `measure`, for two files that the user named, whose paths may differ. Throws `InputError`
/// if they are no kind of contract.
Measurement measure_files(const FileTreePtr& before, const std::string& before_path,
                          const FileTreePtr& after, const std::string& after_path,
                          const Options& options);

}  // namespace semproof::contracts
