#pragma once

#include <string_view>
#include <vector>

#include "gates/traffic/comparison/answers.h"
#include "gates/traffic/comparison/rows.h"

namespace semproof::traffic {

using Members = std::vector<const Member*>;

/// The members of two objects whose keys are data, such as ids or dates. They are rows, which come
/// and go, and no fields.
struct Entries {
  Members before{};
  Members after{};
  Rows before_rows{};
  Rows after_rows{};
  std::vector<Match> matches{};
};

/// Takes such members out of the two lists, and matches them.
Entries take_entries(Members& before, Members& after, std::string_view collection,
                     const Answers& answers);

}  // namespace semproof::traffic
