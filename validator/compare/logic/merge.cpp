#include "validator/compare/logic/merge.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"

namespace semproof::compare {
namespace {

/// Refinement can need a round per vertex. Past this much work a cycle stays unmerged, and the
/// search has to compare it step by step.
constexpr std::size_t kMaxRefinementWork = 20'000'000;

/// The draft vertices that a cycle's definitions reach, with each kPending seen through.
class Draft {
 public:
  Draft(Formula& formula, std::span<const Equation> equations, std::uint32_t first)
      : formula_(formula), first_(first), slots_(formula.size() - first) {
    for (const Equation& equation : equations) {
      if (equation.pending != kEverything) {
        slot(equation.pending).definition = equation.definition;
      }
    }
    for (const Equation& equation : equations) {
      reach(equation.definition);
    }
    for (std::size_t next = 0; next < vertices_.size(); ++next) {  // NOLINT(modernize-loop-convert)
      for (const Literal operand : formula_[vertices_[next]].operands()) {
        reach(resolve(operand));
      }
    }
  }

  /// Refines until no class splits. False if that took too long.
  bool colour() {
    std::vector<std::uint64_t> colours(vertices_.size());
    std::size_t classes = 0;
    for (std::size_t work = 0; work < kMaxRefinementWork; work += edges_) {
      std::transform(vertices_.begin(), vertices_.end(), colours.begin(),
                     [this](Literal vertex) { return next_colour(vertex); });
      for (std::size_t index = 0; index < vertices_.size(); ++index) {
        slot(vertices_[index]).colour = colours[index];
      }
      std::sort(colours.begin(), colours.end());
      const auto count =
          static_cast<std::size_t>(std::unique(colours.begin(), colours.end()) - colours.begin());
      if (std::exchange(classes, count) == count) {
        return true;
      }
    }
    return false;
  }

  /// Maps each vertex to the final one of its colour, which is made if there is none yet.
  void map_by_colour(std::unordered_map<std::uint64_t, Literal>& by_colour) {
    std::vector<Literal> models;
    for (const Literal vertex : vertices_) {
      const auto [at, added] = by_colour.try_emplace(slot(vertex).colour);
      if (added) {
        at->second = formula_.reserve(formula_[vertex]);
        models.push_back(vertex);
      }
      slot(vertex).image = at->second;
    }
    complete(models);
  }

  /// Maps each vertex to a new one.
  void map_apart() {
    for (const Literal vertex : vertices_) {
      slot(vertex).image = formula_.reserve(formula_[vertex]);
    }
    complete(vertices_);
  }

  bool mapping_preserves_structure() {
    return std::all_of(vertices_.begin(), vertices_.end(), [this](Literal vertex) {
      const Vertex from = formula_[vertex];
      const Vertex to = formula_[image(vertex)];
      const std::vector<Literal> operands = operand_images(from);
      return from.op == to.op && from.subject == to.subject && from.count == to.count &&
             std::equal(operands.begin(), operands.end(), to.operands().begin(),
                        to.operands().end());
    });
  }

  Literal image(Literal literal) {
    return formula_[literal].draft ? slot(literal).image.negated_if(literal.negative()) : literal;
  }

 private:
  struct Slot {
    std::uint64_t colour = 0;
    Literal definition;
    Literal image;
    bool reached = false;
  };

  Slot& slot(Literal draft) { return slots_[draft.vertex() - first_]; }

  Literal resolve(Literal literal) {
    return formula_.op(literal) == Op::kPending
               ? slot(literal).definition.negated_if(literal.negative())
               : literal;
  }

  void reach(Literal literal) {
    ++edges_;
    if (formula_[literal].draft && !std::exchange(slot(literal).reached, true)) {
      vertices_.push_back(Literal::of(literal.vertex()));
    }
  }

  std::uint64_t next_colour(Literal literal) {
    const Vertex vertex = formula_[literal];
    operand_colours_.clear();
    for (const Literal given : vertex.operands()) {
      const Literal operand = resolve(given);
      operand_colours_.push_back(formula_[operand].draft
                                     ? hash_combine(slot(operand).colour, operand.code & 1U)
                                     : operand.code);
    }
    if (vertex.op == Op::kAll) {
      sort_distinct(operand_colours_);
    }
    std::uint64_t colour = hash_combine(slot(literal).colour, static_cast<unsigned>(vertex.op));
    colour = hash_combine(hash_combine(colour, vertex.subject), vertex.count);
    for (const std::uint64_t below : operand_colours_) {
      colour = hash_combine(colour, below);
    }
    return colour;
  }

  std::vector<Literal> operand_images(const Vertex& vertex) {
    std::vector<Literal> images;
    images.reserve(vertex.operand_count);
    for (const Literal operand : vertex.operands()) {
      images.push_back(image(resolve(operand)));
    }
    if (vertex.op == Op::kAll) {
      sort_distinct(images);
    }
    return images;
  }

  void complete(const std::vector<Literal>& models) {
    for (const Literal model : models) {
      formula_.complete(image(model), operand_images(formula_[model]));
    }
  }

  Formula& formula_;
  std::uint32_t first_;
  std::vector<Slot> slots_;
  std::vector<Literal> vertices_;
  std::vector<std::uint64_t> operand_colours_;
  std::size_t edges_ = 0;
};

}  // namespace

void CycleMerger::merge(std::span<Equation> equations, std::uint32_t first_draft) {
  Draft draft(formula_, equations, first_draft);
  const bool stable = draft.colour();
  if (stable) {
    draft.map_by_colour(by_colour_);
  }
  if (!stable || !draft.mapping_preserves_structure()) {
    draft.map_apart();
  }
  for (Equation& equation : equations) {
    equation.definition = draft.image(equation.definition);
  }
}

}  // namespace semproof::compare
