#pragma once

#include <compare>
#include <cstdint>
#include <span>

#include "validator/document/value.h"

namespace semproof::compare {

/// A set of Kinds, one bit each.
using Kinds = std::uint8_t;
constexpr Kinds bit(Kind kind) { return static_cast<Kinds>(1U << static_cast<unsigned>(kind)); }
inline constexpr Kinds kEveryKind = 0x3F;
constexpr Kinds other_than(Kinds kinds) { return static_cast<Kinds>(kEveryKind & ~kinds); }

/// A vertex of a Formula or its negation: a set of JSON values.
struct Literal {
  std::uint32_t code = 0;

  static constexpr Literal of(std::uint32_t vertex) { return {vertex << 1U}; }
  [[nodiscard]] constexpr std::uint32_t vertex() const { return code >> 1U; }
  [[nodiscard]] constexpr bool negative() const { return (code & 1U) != 0; }
  [[nodiscard]] constexpr Literal negated_if(bool flip) const { return {flip ? code ^ 1U : code}; }
  constexpr Literal operator~() const { return {code ^ 1U}; }
  friend constexpr auto operator<=>(Literal, Literal) = default;
};

inline constexpr Literal kEverything{0};
inline constexpr Literal kNothing{1};

/// What a vertex says. Like a keyword, an atom about one kind holds for every other kind.
enum class Op : std::uint8_t {
  kAll,    ///< Every operand holds. Negated, it is a clause.
  kKinds,  ///< The kind is in `subject`.
  kEnum,   ///< The value is in the set `subject`, which holds scalars only.

  kMinimum,     ///< A number is at least `subject`; above it if `count` is 1.
  kMaximum,     ///< A number is at most `subject`; below it if `count` is 1.
  kMultipleOf,  ///< A number is a multiple of `subject`.
  kPattern,     ///< A string matches pattern number `subject`.
  kMinSize,     ///< A value of kind `subject` has at least `count` characters, items or members.
  kMaxSize,     ///< The same, at most.

  kRequired,  ///< An object has the member `subject`.
  kProperty,  ///< An object's member `subject`, if present, is in the operand.
  kMembers,   ///< Each member whose name is in the first operand has its value in the second.

  kItem,    ///< An array's item number `subject`, if present, is in the operand.
  kAtMost,  ///< From index `subject` on, at most `count` items are in the operand.
  kUnique,  ///< An array's items are distinct.

  kOpaque,   ///< An unknown set, determined by unknown number `subject` and the operands.
  kPending,  ///< Stands for a schema of a cycle while the cycle is being lowered.
};

struct Vertex {
  Op op = Op::kAll;
  Kinds may = kEveryKind;  ///< No value of another kind is in the set.
  Kinds must = 0;          ///< Every value of these kinds is.
  bool draft = false;      ///< Whether it leads to a kPending.
  std::uint32_t subject = 0;
  std::uint64_t count = 0;
  const Literal* first_operand = nullptr;
  std::uint32_t operand_count = 0;
  /// The longest path to a leaf, or more than kCyclicHeight. It only guides the search.
  std::uint32_t height = 0;

  [[nodiscard]] std::span<const Literal> operands() const { return {first_operand, operand_count}; }
  [[nodiscard]] Literal operand(std::uint32_t index = 0) const { return first_operand[index]; }
};

inline constexpr std::uint32_t kCyclicHeight = 1000;

}  // namespace semproof::compare
