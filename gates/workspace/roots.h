#pragma once

#include <string>
#include <vector>

namespace semproof {

/// The folders whose files a reference in a user's document may read.
class Roots {
 public:
  /// Allows a folder.
  void add(const std::string& folder);
  /// Allows a folder, and the git repository around it.
  void add_with_repository(const std::string& folder);

  /// Throws `InputError` unless the file lies in a root once links are resolved. `referrer` is the
  /// file that names it.
  void require(const std::string& path, const std::string& referrer) const;

 private:
  std::vector<std::string> folders_;
};

}  // namespace semproof
