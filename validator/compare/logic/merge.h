#pragma once

// Gives recursive schemas the sharing that a Formula gives all others.
//
// A cycle is first lowered as a draft, with a kPending vertex for each way back into it. Colour
// refinement then splits the draft's vertices until those of one colour have the same operator and
// like-coloured operands. Colours are hashes of structure alone, so the same cycle gets the same
// colours when it is met again on the other side, and is mapped onto the vertices it got before.
//
// Soundness: every cycle passes through a member or an item, and values are finite, so a mapping
// that preserves operators and operands preserves meaning, by induction on the value. That is
// checked on the finished mapping; nothing rests on hashes being distinct.

#include <cstdint>
#include <span>
#include <unordered_map>

#include "validator/compare/logic/formula.h"

namespace semproof::compare {

/// One schema of a cycle.
struct Equation {
  Literal pending = kEverything;  ///< What stood for it in the draft; kEverything if nothing did.
  Literal definition;
};

class CycleMerger {
 public:
  explicit CycleMerger(Formula& formula) : formula_(formula) {}

  /// Replaces each definition by an equal literal that is no draft. All drafts that they reach are
  /// vertices from number `first_draft` on.
  void merge(std::span<Equation> equations, std::uint32_t first_draft);

 private:
  Formula& formula_;
  std::unordered_map<std::uint64_t, Literal> by_colour_;
};

}  // namespace semproof::compare
