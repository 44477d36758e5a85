#pragma once

#include <cstddef>
#include <unordered_map>
#include <utility>

#include "validator/schema/node.h"

namespace semproof::causes {

/// Whether a key of a schema only identifies it or its release: `$id`, `x-spec-version`.
bool is_stamp(const Member& member);

/// Tells which schemas are written alike, as are all that they refer to. Such a pair has no change
/// of any kind, and most pairs are such.
class Likeness {
 public:
  bool alike(const schema::Node& before, const schema::Node& after);

 private:
  using Pair = std::pair<const schema::Node*, const schema::Node*>;

  struct PairHash {
    std::size_t operator()(const Pair& pair) const;
  };

  std::unordered_map<Pair, bool, PairHash> known_;
};

}  // namespace semproof::causes
