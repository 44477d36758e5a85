#pragma once

#include <map>
#include <memory>
#include <string>

#include "gates/contracts/measurement.h"
#include "gates/evidence/entries.h"
#include "gates/sources/sides.h"
#include "gates/workspace/files.h"

namespace semproof::evidence {

/// The two states of a contract that is not simply committed.
struct MadeSides {
  std::unique_ptr<sources::Sides> sides;
  std::string mount{};  ///< Where their roots lie in the repository.
};

/// Whether a contract's two sides are simply those of the branch.
bool is_committed(const Contract& contract);

/// Makes the sides of contracts that are built, recorded, or measured against a baseline. Commands
/// run in copies of the repository, which last as long as this does.
class SideMaker {
 public:
  /// `committed` are the branch's own sides.
  SideMaker(const Branch& branch, const sources::Sides& committed, bool no_exec)
      : branch_(branch), committed_(committed), no_exec_(no_exec) {}

  /// `package_folder` is what a baseline is a copy of. Throws `NotMeasured` if a side cannot be
  /// made.
  MadeSides make(const Contract& contract, const std::string& package_folder);

  /// For a contract with `probe`, whose two sides are never files.
  contracts::Measurement probe(const Contract& contract);

 private:
  enum class Side : std::uint8_t { kBefore, kAfter };

  const std::string& copy_of(Side side, const std::string& command);
  sources::Origin built(const Contract& contract, const ContractEntry& recipe, Side side);
  sources::Origin recorded(const Contract& contract, Side side);
  [[nodiscard]] sources::Origin baseline_of(const Contract& contract) const;
  void require_permission(const Contract& contract) const;

  const Branch& branch_;
  const sources::Sides& committed_;
  bool no_exec_;
  std::map<std::pair<Side, std::string>, TemporaryFolder> copies_;
  std::map<std::string, FileTreePtr> built_;
};

}  // namespace semproof::evidence
