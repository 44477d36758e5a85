#include "validator/compare/search/branching.h"

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>
#include <vector>

#include "validator/compare/search/builders.h"

namespace semproof::compare {
namespace {

constexpr unsigned kLastBit = 63;
constexpr unsigned kMaxChoices = 2000;
/// From this many choices on, an index of the atoms costs less than trying each choice.
constexpr std::size_t kManyChoices = 16;

/// The goal's first member among these values. Decides the goal if it can have no other.
Attempt first_listed(Search& search, Literal goal, Kind kind, std::span<const Constant> values) {
  Attempt result;
  for (const Constant value : values) {
    const Truth truth = search.constants().kind(value) == kind
                            ? search.interpreter().test(goal, value)
                            : Truth::kFalse;
    if (truth == Truth::kTrue) {
      return Attempt::member(value);
    }
    if (truth == Truth::kUnknown && result.empty()) {
      result = search.undecided(search.interpreter().explain(goal, value));
    }
  }
  return result;
}

class Branching {
 public:
  Branching(Search& search, Literal goal, Kind kind)
      : search_(search),
        formula_(search.formula()),
        marks_(search.marks()),
        goal_(goal),
        kind_(kind),
        frame_(marks_.open_frame()) {}

  Attempt run() { return under(goal_, 0, 0); }

 private:
  /// What is left of a clause.
  struct Remainder {
    bool satisfied = false;
    std::size_t open = 0;
    Literal last;
    Reasons why = 0;  ///< Of the clause, and of the falsity of its other literals.
  };

  Attempt under(Literal choice, Reasons why, unsigned depth) {
    const std::size_t marks = marks_.size();
    const std::size_t atoms = atoms_.size();
    const std::size_t clauses = clauses_.size();
    const Attempt result =
        assume(choice, why) && propagate() ? extend(depth) : Attempt::none(conflict_);
    marks_.undo(marks);
    atoms_.resize(atoms);
    clauses_.resize(clauses);
    return result;
  }

  [[nodiscard]] bool is_assumed(Literal literal) const {
    const Marks::Mark* mark = marks_.find(~literal, frame_);
    return (mark != nullptr && mark->negation_assumed) ||
           (formula_.must(literal) & bit(kind_)) != 0;
  }

  [[nodiscard]] std::optional<Reasons> plainly_false(Literal literal) const {
    if ((formula_.may(literal) & bit(kind_)) == 0) {
      return 0;
    }
    const Marks::Mark* mark = marks_.find(literal, frame_);
    return mark == nullptr ? std::nullopt : std::optional(mark->why);
  }

  /// Also looks one level into a conjunction or a clause.
  [[nodiscard]] std::optional<Reasons> known_false(Literal literal) const {
    const std::optional<Reasons> plainly = plainly_false(literal);
    if (plainly || formula_.op(literal) != Op::kAll) {
      return plainly;
    }
    Reasons all = 0;
    for (const Literal operand : formula_[literal].operands()) {
      search_.budget().spend();
      const std::optional<Reasons> why = plainly_false(operand.negated_if(literal.negative()));
      if (why.has_value() != literal.negative()) {
        return why;
      }
      all |= why.value_or(0);
    }
    return literal.negative() ? std::optional(all) : std::nullopt;
  }

  bool assume(Literal literal, Reasons why) {
    search_.budget().spend();
    if (const std::optional<Reasons> against = plainly_false(literal)) {
      conflict_ = why | *against;
      return false;
    }
    if (is_assumed(literal)) {
      return true;
    }
    marks_.set(~literal, {frame_, true, why});
    const Vertex vertex = formula_[literal];
    if (vertex.op == Op::kAll && !literal.negative()) {
      return std::all_of(vertex.operands().begin(), vertex.operands().end(),
                         [&](Literal operand) { return assume(operand, why); });
    }
    (vertex.op == Op::kAll ? clauses_ : atoms_).push_back({literal, why});
    return true;
  }

  Remainder remainder_of(Fact clause, std::vector<Literal>* open = nullptr) const {
    Remainder rest{.why = clause.why};
    for (const Literal operand : formula_[clause.literal].operands()) {
      search_.budget().spend();
      if (is_assumed(~operand)) {
        return {.satisfied = true};
      }
      if (const std::optional<Reasons> why = known_false(~operand)) {
        rest.why |= *why;
        continue;
      }
      ++rest.open;
      rest.last = ~operand;
      if (open != nullptr) {
        open->push_back(~operand);
      }
    }
    return rest;
  }

  bool propagate() {
    for (bool changed = true; changed;) {
      changed = false;
      // NOLINTNEXTLINE(modernize-loop-convert): `assume` adds clauses.
      for (std::size_t index = 0; index < clauses_.size(); ++index) {
        const Remainder rest = remainder_of(clauses_[index]);
        if (rest.satisfied || rest.open > 1) {
          continue;
        }
        conflict_ = rest.why;
        if (rest.open == 0 || !assume(rest.last, rest.why)) {
          return false;
        }
        changed = true;
      }
    }
    return true;
  }

  Attempt build() {
    search_.budget().spend(atoms_.size());
    switch (kind_) {
      case Kind::kNumber:
        return build_number(search_, atoms_);
      case Kind::kString:
        return build_string(search_, atoms_);
      case Kind::kArray:
        return build_array(search_, atoms_);
      default:
        return build_object(search_, atoms_);
    }
  }

  /// The narrowest clause that is not known to hold of the candidate.
  std::optional<Fact> clause_to_split(const Attempt& candidate) {
    std::optional<Fact> best;
    std::size_t fewest = SIZE_MAX;
    for (const Fact clause : clauses_) {
      if (candidate.found() && search_.interpreter().holds(clause.literal, candidate.value)) {
        continue;
      }
      const Remainder rest = remainder_of(clause);
      if (!rest.satisfied && rest.open < fewest) {
        best = clause;
        fewest = rest.open;
      }
    }
    return best;
  }

  Attempt extend(unsigned depth) {
    for (const Fact atom : atoms_) {
      if (formula_.op(atom.literal) == Op::kEnum && !atom.literal.negative()) {
        Attempt listed = first_listed(search_, goal_, kind_,
                                      search_.constants().items(formula_[atom.literal].subject));
        listed.why = atom.why;
        return listed;
      }
    }
    const Attempt candidate = build();
    if (candidate.empty()) {
      return candidate;
    }
    if (const std::optional<Fact> clause = clause_to_split(candidate)) {
      return depth < kMaxChoices ? split(*clause, depth)
                                 : search_.undecided({"the schema has too many alternatives"});
    }
    return candidate.undecided() || search_.interpreter().holds(goal_, candidate.value)
               ? candidate
               : search_.undecided(search_.interpreter().explain(goal_, candidate.value));
  }

  using AtomsByName = std::unordered_map<Constant, Fact>;

  [[nodiscard]] AtomsByName member_atoms() const {
    AtomsByName by_name;
    for (const Fact atom : atoms_) {
      if (formula_.op(atom.literal) == Op::kProperty && !atom.literal.negative()) {
        by_name.emplace(formula_[atom.literal].subject, atom);
      }
    }
    return by_name;
  }

  /// If the choice demands a member of which an atom speaks: the values that the two leave for it.
  std::optional<Fact> member_goal(Literal choice, const AtomsByName& by_name) {
    const Vertex demand = formula_[choice];
    const auto known = demand.op == Op::kProperty && choice.negative()
                           ? by_name.find(demand.subject)
                           : by_name.end();
    if (known == by_name.end()) {
      return std::nullopt;
    }
    return Fact{formula_.meet({formula_[known->second.literal].operand(), ~demand.operand()}),
                known->second.why};
  }

  /// A demand for a member may be ruled out by an atom about that member alone, which keeps two
  /// wide objects linear. Returns what that rests on.
  std::optional<Reasons> refuted_by_member(Literal choice, const AtomsByName& by_name) {
    const std::optional<Fact> goal = member_goal(choice, by_name);
    return goal && search_.find(goal->literal).empty() ? std::optional(goal->why) : std::nullopt;
  }

  /// Shallow choices give small witnesses. Round a cycle all are equally deep, and one that is
  /// known to lead to a member saves a walk through the whole cycle.
  void put_shallow_first(std::vector<Literal>& choices) {
    std::stable_sort(choices.begin(), choices.end(), [this](Literal left, Literal right) {
      return formula_[left].height < formula_[right].height;
    });
    const auto cyclic = std::partition_point(
        choices.begin(), choices.end(),
        [this](Literal choice) { return formula_[choice].height < kCyclicHeight; });
    if (kind_ == Kind::kObject && choices.end() - cyclic > 1) {
      const AtomsByName by_name = member_atoms();
      std::stable_partition(cyclic, choices.end(), [&](Literal choice) {
        const std::optional<Fact> goal = member_goal(choice, by_name);
        return goal && search_.knows_member(goal->literal);
      });
    }
  }

  /// For each operand that only one clause has, besides the one that is being split: that clause.
  using Counterparts = std::unordered_map<std::uint32_t, std::optional<Fact>>;

  [[nodiscard]] Counterparts counterparts_beside(Fact split) const {
    Counterparts by_operand;
    for (const Fact clause : clauses_) {
      if (clause.literal == split.literal) {
        continue;
      }
      for (const Literal operand : formula_[clause.literal].operands()) {
        search_.budget().spend();
        if (const auto [at, added] = by_operand.try_emplace(operand.code, clause); !added) {
          at->second.reset();
        }
      }
    }
    return by_operand;
  }

  /// Between two versions of a long union, each choice is a branch of one, and there is a clause
  /// against each branch of the other. Mostly the one with the same tag refutes the choice alone,
  /// and finding that out does not cost a pass over all the rest. Returns what it rests on.
  std::optional<Reasons> refuted_by_counterpart(Literal choice, const Counterparts& counterparts) {
    if (formula_.op(choice) != Op::kAll || choice.negative()) {
      return std::nullopt;
    }
    for (const Literal operand : formula_[choice].operands()) {
      if (const auto at = counterparts.find(operand.code); at != counterparts.end() && at->second) {
        Branching alone(search_, formula_.meet({choice, at->second->literal}), kind_);
        alone.seeks_counterparts_ = false;
        return alone.run().empty() ? std::optional(at->second->why) : std::nullopt;
      }
    }
    return std::nullopt;
  }

  Attempt split(Fact clause, unsigned depth) {
    std::vector<Literal> choices;
    Reasons why = remainder_of(clause, &choices).why;
    const bool are_many = choices.size() >= kManyChoices;
    const AtomsByName by_name = are_many ? member_atoms() : AtomsByName();
    put_shallow_first(choices);
    const Reasons own = Reasons{1} << std::min(depth, kLastBit);
    const Reasons others = depth < kLastBit ? ~own : ~Reasons{0};
    Attempt result;
    Counterparts counterparts;
    for (std::size_t index = 0; index < choices.size(); ++index) {
      const Literal choice = choices[index];
      if (index == 1 && seeks_counterparts_ && are_many) {
        counterparts = counterparts_beside(clause);
      }
      std::optional<Reasons> against = refuted_by_member(choice, by_name);
      against = against ? against : refuted_by_counterpart(choice, counterparts);
      if (against) {
        why |= *against;
        marks_.set(choice, {frame_, false, *against});
        continue;
      }
      const Attempt branch = under(choice, own, depth + 1);
      if (branch.found() || (branch.empty() && (branch.why & own) == 0)) {
        return branch;
      }
      result.try_also(branch);
      if (branch.empty()) {
        why |= branch.why & others;
        marks_.set(choice, {frame_, false, branch.why & others});
      }
    }
    result.why = why;
    return result;
  }

  Search& search_;
  Formula& formula_;
  Marks& marks_;
  Literal goal_;
  Kind kind_;
  std::uint32_t frame_;
  std::vector<Fact> atoms_;
  std::vector<Fact> clauses_;
  Reasons conflict_ = 0;
  bool seeks_counterparts_ = true;
};

}  // namespace

Attempt find_of_kind(Search& search, Literal goal, Kind kind) {
  if (kind == Kind::kNull || kind == Kind::kBoolean) {
    return first_listed(search, goal, kind,
                        std::array{Constants::kNull, Constants::kFalse, Constants::kTrue});
  }
  return Branching(search, goal, kind).run();
}

}  // namespace semproof::compare
