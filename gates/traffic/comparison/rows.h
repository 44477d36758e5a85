#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "gates/traffic/comparison/noise.h"

namespace semproof::traffic {

/// An item of a list, or an entry of an object that is keyed by ids.
struct Row {
  const Value* value = nullptr;
  std::string thing{};  ///< See `thing_name`; empty if the row has no id.
};

using Rows = std::vector<Row>;

Rows rows_of(const Value& list, std::string_view collection);

/// The indexes of an old and a new row that are the same row.
struct Match {
  std::size_t before = 0;
  std::size_t after = 0;
  Pairing pairing = Pairing::kSure;
  bool by_position = false;  ///< Nothing in the two rows says that they are one.
};

/// Matches rows by the first sign that they have: one of the user's `keys`, an id that is known
/// from earlier requests, a usual key such as `name`, their whole content, any member that tells
/// them apart, and at last their position. The result is in the old order.
std::vector<Match> match_rows(const Rows& before, const Rows& after,
                              const std::vector<std::string>& keys, const Noise& noise);

/// Drops the matches by position whose rows are plainly two things: they have other ids, and other
/// names or other content.
void drop_replacements(const Rows& before, const Rows& after, const std::vector<std::string>& keys,
                       std::vector<Match>& matches);

/// A row in a few characters: its name, its id or its value.
std::string label_of(const Row& row, const std::vector<std::string>& keys);

}  // namespace semproof::traffic
