#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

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

  bool compare(Pair pair, bool texts_equal, unsigned depth);
  bool compare_parts(Pair pair, unsigned depth);

  std::map<Pair, bool> known_;
  /// Pairs that are alike if the ones still being compared are.
  std::vector<Pair> assumed_;
};

}  // namespace semproof::causes
