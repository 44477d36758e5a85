#pragma once

#include <set>
#include <string>

#include "gates/contracts/kind.h"
#include "gates/contracts/selection.h"

namespace semproof::contracts {

/// The files that are only parts of an API description, such as `models/pet.yaml`. They take their
/// role from where it uses them, so comparing them as bare schemas too would raise false alarms.
///
/// A file stays a contract of its own if it says that it is one, by `$schema` or by a name like
/// `order.schema.json`, if semproof.yaml names it, or if the description borrows only a part of it
/// and its root constrains something.
class Pieces {
 public:
  explicit Pieces(const Selection& selection) : selection_(selection), paths_(selection.pieces) {}

  /// Adds those of the files that a description read which are pieces of it.
  void add(const FilePair& description, const std::set<std::string>& read, const Comparison& frame);

  [[nodiscard]] bool has(const FilePair& file) const;
  /// Whether a description read the file, piece or not.
  [[nodiscard]] bool was_read(const FilePair& file) const { return read_.contains(file.name); }
  [[nodiscard]] const std::set<std::string>& paths() const { return paths_; }

 private:
  const Selection& selection_;
  std::set<std::string> paths_;
  std::set<std::string> read_;
};

}  // namespace semproof::contracts
