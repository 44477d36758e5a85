#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "validator/regex/alphabet.h"
#include "validator/regex/formulas.h"
#include "validator/regex/syntax.h"
#include "validator/regex/tuple_table.h"

namespace semproof::regex {

/// The table entries, of about 30 bytes each, that one automaton may hold.
inline constexpr std::size_t kMaxAutomatonSize = 3'000'000;

using State = std::uint32_t;
/// Whatever follows, the text is refused.
inline constexpr State kRefusing = 0;
/// Whatever follows, the text is accepted.
inline constexpr State kAccepting = 1;

/// The deterministic automaton of the texts in which a pattern without back-references finds a
/// match, built as it is walked. For one thread. Any call that is not const may throw Overflow.
class Automaton {
 public:
  explicit Automaton(Tree tree, std::size_t max_size = kMaxAutomatonSize);

  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] State state_count() const { return states_.size(); }

  /// With `negated`, the start for the texts that have no match.
  State start(bool negated);
  State next(State state, Symbol symbol) {
    const State known = transitions_[state * stride_ + symbol];
    return known != kUnknown ? known : explore(state, symbol);
  }
  /// Whether the text may end here.
  bool accepts(State state) { return next(state, alphabet_.size()) == kAccepting; }
  /// At least this many more code points are needed before the text may end.
  std::uint32_t distance(State state);

 private:
  static constexpr State kUnknown = kUnlimited;

  using ThreadId = std::uint32_t;
  /// "The rest of `node` matches here, and then `next` holds". `progress` counts the children of
  /// a sequence, or the rounds of a repeat, that are done.
  struct Thread {
    NodeId node;
    std::uint32_t progress;
    ThreadId next;
    std::uint32_t distance;
    /// Whether the chain ends in kBehindEnd.
    bool looks_behind;
  };
  /// The ends of chains: of the pattern or a look-ahead, and of a look-behind.
  static constexpr ThreadId kMatchEnd = 0;
  static constexpr ThreadId kBehindEnd = 1;

  /// What becomes of a look-behind's threads in a step.
  enum class Move : std::uint8_t { kRead, kFinish };

  ThreadId thread(NodeId id, std::uint32_t progress, ThreadId next);
  Formula holds(ThreadId id);
  Formula anywhere(NodeId id, ThreadId end);
  State state_of(Formula formula, const std::vector<std::uint32_t>& context);
  State explore(State state, Symbol symbol);

  Formula step(Formula formula, Move move);
  Formula step_thread(ThreadId id, Move move);
  Formula consume(NodeId id, std::uint32_t progress, ThreadId next);
  Formula consume_sequence(NodeId id, std::uint32_t progress, ThreadId next);
  Formula consume_repeat(NodeId id, std::uint32_t progress, ThreadId next);
  Formula pass(NodeId id, std::uint32_t progress);
  Formula pass_assertion(NodeId id);

  Tree tree_;
  Alphabet alphabet_;
  std::size_t stride_;
  std::size_t max_size_;
  NodeId any_text_;
  bool has_word_boundary_;
  std::vector<NodeId> look_behinds_;
  std::vector<std::uint32_t> min_lengths_;
  /// For a child of a sequence: the least length of it and its later siblings.
  std::vector<std::uint32_t> tail_lengths_;

  Formulas formulas_;
  std::vector<std::uint32_t> formula_distances_{kUnlimited, 0};
  TupleTable thread_ids_{3};
  std::vector<Thread> threads_;
  /// The kind of the previous character, then a formula per look-behind.
  TupleTable contexts_;
  /// A formula and a context.
  TupleTable states_{2};
  std::vector<State> transitions_;
  TupleTable steps_{4};
  std::vector<Formula> stepped_;

  // The transition being explored. The symbol after the alphabet's last is the end of the text.
  std::uint32_t context_ = 0;
  Symbol symbol_ = 0;
  int depth_ = 0;
};

}  // namespace semproof::regex
