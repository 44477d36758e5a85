#pragma once

#include <map>
#include <string>

#include "gates/evidence/entries.h"
#include "gates/workspace/files.h"

namespace semproof::evidence {

/// The two states of one contract's files.
struct Sides {
  FileTreePtr before;
  FileTreePtr after;
  std::string mount{};     ///< Where their roots lie in the repository.
  bool committed = false;  ///< Whether they are the branch's own two trees.
};

/// Makes the sides of contracts that are built, recorded, or measured against a baseline. Commands
/// run in copies of the repository, which last as long as this does.
class SideMaker {
 public:
  SideMaker(const Branch& branch, bool no_exec) : branch_(branch), no_exec_(no_exec) {}

  /// `package_folder` is what a baseline is a copy of. Throws `NotMeasured` if a side cannot be
  /// made.
  Sides make(const Contract& contract, const std::string& package_folder);

 private:
  const std::string& copy_of(bool after, const std::string& command);
  FileTreePtr generated(const Contract& contract, bool after);
  FileTreePtr recorded(const Contract& contract, bool after);

  const Branch& branch_;
  bool no_exec_;
  std::map<std::pair<bool, std::string>, TemporaryFolder> copies_;
  std::map<std::string, FileTreePtr> built_;
};

}  // namespace semproof::evidence
