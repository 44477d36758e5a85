#pragma once

#include <sys/stat.h>

#include <string>
#include <vector>

#include "validator/base/file_descriptor.h"
#include "validator/finding/finding.h"

namespace semproof::ablate {

/// Puts back each file that a killed run left mutated, in the repository or the folder of `near`.
/// A file that was edited since is left alone, with its original beside it.
std::vector<Finding> recover(const std::string& near);

/// A file that is mutated for now. Its original is on disk before the mutation is.
class Mutation {
 public:
  /// Throws `InputError` if another run has this file.
  Mutation(const std::string& path, std::string original, std::string mutated);
  Mutation(const Mutation&) = delete;
  Mutation& operator=(const Mutation&) = delete;
  ~Mutation();

  /// Restores the file, reads it back, and says if anything is amiss.
  std::vector<Finding> restore();

 private:
  std::string path_;
  std::string original_;
  std::string mutated_;
  std::string journal_;
  FileDescriptor lock_;
  struct stat status_{};  ///< The owner and permissions that the file had.
};

}  // namespace semproof::ablate
