#pragma once

#include <optional>
#include <string>

#include "gates/contracts/classifier.h"
#include "gates/contracts/selection.h"

namespace semproof::contracts {

/// A selected file, and what its two sides turned out to be.
struct Sorted {
  FilePair file;
  const Kind* kind = nullptr;  ///< The one that is to compare it, if any.
  bool is_guess = false;       ///< Whether only its looks speak for `kind`.
  /// Set if it is or may be a contract, and cannot be compared, or not in full.
  std::optional<Unread> unread{};
  std::string remark{};  ///< Why a file that seemed to be a contract has no kind.
};

/// Weighs what the classifier says of both sides of a file against how the file was selected.
class Sorter {
 public:
  /// `forced` is the kind that the user set, or null.
  Sorter(const Comparison& frame, const Selection& selection, const Kind* forced)
      : frame_(frame), selection_(selection), forced_(forced) {}

  /// Whether the file is worth reading, by its name.
  [[nodiscard]] bool wants(const PathPair& paths) const;
  /// Safe from many threads.
  [[nodiscard]] Sorted sort(const PathPair& paths) const;

 private:
  const Comparison& frame_;
  const Selection& selection_;
  const Kind* forced_;
};

}  // namespace semproof::contracts
