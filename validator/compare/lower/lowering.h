#pragma once

// Turns schemas into literals of a Formula, one strongly connected component at a time and from
// the leaves up, so that everything but a cycle is built from finished parts.
//
// Soundness: each keyword becomes the atoms that its definition spells out (translation.h), and a
// cycle is closed by CycleMerger. Annotations and `format` are left out, as the evaluator does.

#include <cstdint>
#include <vector>

#include "validator/compare/logic/formula.h"
#include "validator/compare/logic/merge.h"
#include "validator/compare/lower/readings.h"

namespace semproof::compare {

/// A schema under a Reading.
struct Place {
  const schema::Node* schema = nullptr;
  Reading reading = 0;
};

class Lowering {
 public:
  explicit Lowering(Formula& formula)
      : formula_(formula), readings_(formula.constants()), merger_(formula) {}

  /// The set of values that the schema accepts.
  Literal lower(Place root);

  [[nodiscard]] Formula& formula() { return formula_; }
  [[nodiscard]] Readings& readings() { return readings_; }

  // For the translation of one schema, whose subschemas have all been visited.

  /// The reading that a schema passes to the subschemas that apply to the same value.
  Reading inner_reading(Place place) { return records_[record_of(place)].inner; }
  /// A subschema that applies to the same value.
  Literal in_place(Place place) { return translate(record_of(place)); }
  /// A subschema that applies to a member, an item or a name. May be a kPending.
  Literal nested(Place place);
  /// A stack on which translations gather their conjuncts.
  [[nodiscard]] std::vector<Literal>& conjuncts() { return conjuncts_; }

 private:
  enum class Stage : std::uint8_t { kNew, kVisited, kTranslating, kDrafted, kDone };

  struct Record {
    Place place;
    Reading inner = 0;
    Equation equation{};
    std::uint32_t order = 0;  ///< Its position on `component_`.
    Stage stage = Stage::kNew;
  };

  /// A step of Tarjan's algorithm, kept on the heap because reference chains can be long.
  struct Visit {
    std::uint32_t record = 0;
    std::uint32_t first_edge = 0;
    std::uint32_t next_edge = 0;
    std::uint32_t low = 0;
  };

  std::uint32_t record_of(Place place);
  void enter(std::uint32_t record);
  void leave();
  void finish_component(std::uint32_t first);
  Literal translate(std::uint32_t record);

  Formula& formula_;
  Readings readings_;
  CycleMerger merger_;
  std::vector<Record> records_;
  IdTable table_;
  std::vector<Visit> visits_;
  std::vector<Place> edges_;
  std::vector<std::uint32_t> component_;
  std::vector<const schema::Node*> children_;
  std::vector<Literal> conjuncts_;
  unsigned depth_ = 0;
};

}  // namespace semproof::compare
