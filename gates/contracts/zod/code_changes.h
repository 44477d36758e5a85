#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gates/contracts/zod/survey.h"

namespace semproof::contracts::zod {

/// What a change to code can do to the set of values.
enum class Reach : std::uint8_t { kNarrows, kWidens, kEither };

struct CodeChange {
  std::string path;  ///< From the root of the schema, as in ".items[].name".
  std::string text;  ///< "refinement changed", "transform was added".
  Reach reach = Reach::kEither;
  std::string identity;  ///< The same wherever the same code changes in the same way.
  /// The code itself is as it was, but in JSON Schema its alternative covers one that changed.
  bool only_hides = false;
};

/// The places where two versions of a schema differ in code. Code that is the same at the same
/// place cancels, and so does code in a property that only one side has.
std::vector<CodeChange> code_changes(const Survey& before, std::size_t old_outline,
                                     const Survey& after, std::size_t new_outline);

}  // namespace semproof::contracts::zod
