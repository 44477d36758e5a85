#pragma once

#include <string>
#include <vector>

#include "gates/traffic/comparison/answers.h"
#include "gates/traffic/comparison/difference.h"
#include "gates/traffic/comparison/rows.h"

namespace semproof::traffic {

/// Two lists at one place of the answers.
struct Lists {
  const Rows& before;
  const Rows& after;
  const std::vector<Match>& matches;
  bool is_ordered = true;  ///< False for the entries of an object.
  bool is_data = true;     ///< False for the reasons of a refusal.
};

/// Whether the lists have the same rows in the same order, whatever changed inside the rows.
bool have_same_rows(const Lists& lists);

/// The rows that are gone, new or in another order. `at` is a difference that has only its place.
std::vector<Difference> compare_lists(const Lists& lists, const Answers& answers,
                                      const Difference& at);

}  // namespace semproof::traffic
