#pragma once

#include <string>
#include <string_view>

#include "validator/base/file_descriptor.h"

namespace semproof::dispatch {

/// A name in a folder that no other running `gates run` writes to: `logs`, or `logs.2` while
/// another has that. The claim ends with its process, however that ends.
class Claim {
 public:
  /// Throws `InputError` if the folder cannot be written.
  Claim(const std::string& folder, std::string_view name);

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
  FileDescriptor lock_;
};

}  // namespace semproof::dispatch
