#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gates/traffic/comparison/difference.h"
#include "gates/traffic/comparison/noise.h"

namespace semproof::traffic {

/// A place in a body, as a walk reaches it. It points to the place above, and so lives on the
/// walk's stack; its pointer is spelt out only for a difference.
struct BodyPath {
  enum class Step : std::uint8_t { kMember, kItem, kEntry };

  const BodyPath* parent = nullptr;
  Step step = Step::kMember;
  std::string_view key{};  ///< Of a member, or of an entry of an object that is keyed by ids.
  std::size_t index = 0;   ///< Of an item.

  std::string_view name = "the body";  ///< Of the nearest member.
  std::string_view collection{};       ///< See `thing_name`.
  std::string_view thing{};  ///< The name of the object at this very place, if it is a thing.
  bool in_thing = false;
  bool in_error = false;
  bool in_page = false;        ///< Below a list that only looks like a batch.
  bool sums_up_batch = false;  ///< It is a batch, or one of a batch's own fields.
  Pairing pairing = Pairing::kSure;
  bool starts_guess = false;  ///< It is a row whose partner was guessed.

  [[nodiscard]] BodyPath member(std::string_view member_key) const;
  [[nodiscard]] BodyPath item(std::size_t item_index) const;
  [[nodiscard]] BodyPath entry(std::string_view entry_key) const;

  /// With `*` for each index and each id.
  [[nodiscard]] std::string pointer() const;
  /// A difference that has only its place, and the topics of the lists in which rows were guessed.
  [[nodiscard]] Difference here() const;
};

}  // namespace semproof::traffic
