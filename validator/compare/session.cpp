#include "validator/compare/session.h"

#include <algorithm>
#include <vector>

#include "validator/base/sequence.h"
#include "validator/compare/lower/facets.h"
#include "validator/compare/lower/lowering.h"
#include "validator/compare/lower/translation.h"
#include "validator/compare/polish.h"
#include "validator/compare/search/search.h"
#include "validator/evaluate/explain.h"
#include "validator/evaluate/union_index.h"

namespace semproof::compare {
namespace {

/// Shared parts can make a witness astronomically long once it is written out.
constexpr std::uint32_t kMaxWitnessBytes = 16U << 20U;

/// Values are written and freed by recursion.
constexpr std::uint32_t kMaxWitnessDepth = 500;

/// A Term, with enough of how it was made for the evaluator to give a second opinion.
struct Recipe {
  Literal literal;
  const schema::Node* schema = nullptr;
  View view{};
  bool negated = false;
  std::vector<Term> parts{};  ///< Of an intersection.
};

/// Has the evaluator read a schema as a request or a response view does.
class ViewReading final : public evaluate::Reading {
 public:
  ViewReading(Lowering& lowering, View view)
      : lowering_(lowering), view_{lowering.readings().outermost(view.index)} {}

  bool refuses(const schema::Node& schema, const Value& instance) const override {
    Readings& readings = lowering_.readings();
    const schema::ObjectKeywords* object = schema.keywords().object;
    if (object == nullptr) {
      return !instance.is_string() && readings.is_raw_bytes(view_.index, schema);
    }
    return any_of(instance.members(), [&](const Member& member) {
      const schema::Node* property = object->property(member.key);
      return property != nullptr && readings.withholds(view_.index, *property) &&
             !readings.has_kept(view_.index, *property);
    });
  }

  bool allows_overlap(const schema::Node& schema) const override {
    return !lowering_.readings().is_exclusive(view_.index, schema);
  }

  bool excuses(const schema::Node& schema, std::string_view name) const override {
    return lowering_.readings().has_excused(view_.index, schema,
                                            lowering_.formula().constants().of_string(name));
  }

 private:
  Lowering& lowering_;
  View view_;
};

}  // namespace

struct Session::State {
  explicit State(Options given) : options(given) {}

  Term add(Recipe recipe) {
    recipes.push_back(std::move(recipe));
    return {static_cast<std::uint32_t>(recipes.size() - 1)};
  }

  [[nodiscard]] Literal literal(Term term) const { return recipes[term.index].literal; }

  /// Values of one kind for which the atom fails.
  Term failing(Kind kind, Literal atom) { return add({formula.all({formula.kind(kind), ~atom})}); }

  /// Whether the evaluator, wherever it can read the term, puts the value on the same side.
  bool confirms(Term term, Constant constant, const Value& value) {
    const Recipe& recipe = recipes[term.index];
    if (recipe.schema == nullptr) {
      return all_of(recipe.parts, [&](Term part) { return confirms(part, constant, value); });
    }
    const Truth truth = search.interpreter().test(recipe.literal, constant);
    const ViewReading reading(lowering, recipe.view);
    const evaluate::Validity validity = unions.validate(
        *recipe.schema, value, {.reading = recipe.view.index == 0 ? nullptr : &reading});
    return truth == Truth::kUnknown ||
           validity == ((truth == Truth::kTrue) != recipe.negated ? evaluate::Validity::kValid
                                                                  : evaluate::Validity::kInvalid);
  }

  Answer show(Term term, Constant member, const schema::Node* model) {
    if (formula.constants().weight(member) > kMaxWitnessBytes) {
      return {.reason = "the witness that was found is longer than 16 MiB"};
    }
    if (formula.constants().depth(member) > kMaxWitnessDepth) {
      return {.reason = "a witness would nest deeper than " + std::to_string(kMaxWitnessDepth)};
    }
    search.budget().allow(options.budget);
    try {
      const Constant polished =
          model == nullptr
              ? member
              : polish(member, literal(term), *model, formula.constants(), search.interpreter());
      for (const Constant candidate : {polished, member}) {
        Value witness = formula.constants().to_value(candidate);
        if (confirms(term, candidate, witness)) {
          return {Outcome::kWitness, std::move(witness)};
        }
      }
    } catch (const BudgetSpent&) {
      return {.reason = "the witness that was found is too costly to confirm"};
    }
    return {.reason = "the validator did not confirm the witness that was found"};
  }

  Options options;
  Formula formula;
  Lowering lowering{formula};
  Search search{formula};
  evaluate::UnionIndex unions;
  std::vector<Recipe> recipes{{kEverything}};
};

Session::Session(Options options) : state_(std::make_unique<State>(options)) {}
Session::Session(Session&& other) noexcept = default;
Session& Session::operator=(Session&& other) noexcept = default;
Session::~Session() = default;

Term Session::of(const schema::Node& schema, View view) {
  const bool edited = state_->lowering.readings().is_edited(view.index);
  return state_->add(
      {state_->lowering.lower({&schema, view.index}), edited ? nullptr : &schema, view});
}

View Session::view(Access access, Unions unions) { return {Readings::plain(access, unions)}; }

View Session::edited(View base, std::span<const Edit> edits) {
  std::unordered_map<const schema::Node*, Edits> by_schema;
  for (const Edit& edit : edits) {
    Edits& own = by_schema[edit.schema];
    const Constant name = state_->formula.constants().of_string(edit.name);
    switch (edit.action) {
      case Edit::Action::kForbid:
        own.forbidden.push_back(name);
        break;
      case Edit::Action::kAdmit:
        own.admitted.push_back(name);
        break;
      case Edit::Action::kUntype:
        own.untyped.insert(name);
        break;
      case Edit::Action::kExtend:
        own.also_accepted.push_back(state_->literal(edit.values));
        break;
      case Edit::Action::kExclude:
        own.conditions.push_back(state_->literal(negate(edit.values)));
        break;
      case Edit::Action::kReplace:
        own.stand_in = state_->literal(edit.values);
        break;
    }
  }
  return edits.empty()
             ? base
             : View{state_->lowering.readings().add_view(base.index, std::move(by_schema))};
}

View Session::keeping(View view, std::string_view selector) {
  return {state_->lowering.readings().keeping(view.index, selector)};
}

bool Session::has_relaxed_a_union() const {
  return state_->lowering.readings().has_relaxed_a_union();
}

evaluate::Explanation Session::explain(const schema::Node& schema, const Value& value, View view) {
  const ViewReading reading(state_->lowering, view);
  return evaluate::explain(schema, value, {.reading = view.index == 0 ? nullptr : &reading});
}

bool Session::withholds(View view, const schema::Node& property) {
  return state_->lowering.readings().withholds(view.index, property);
}

Term Session::all(std::span<const Term> terms) {
  if (terms.size() <= 1) {
    return terms.empty() ? Term{} : terms.front();
  }
  const std::vector<Literal> literals = mapped(terms, [&](Term t) { return state_->literal(t); });
  return state_->add(
      {.literal = state_->formula.meet(literals), .parts = {terms.begin(), terms.end()}});
}

Term Session::any(std::span<const Term> terms) {
  return negate(all(mapped(terms, [this](Term term) { return negate(term); })));
}

Term Session::negate(Term term) {
  Recipe recipe = state_->recipes[term.index];
  recipe.literal = ~recipe.literal;
  recipe.negated = !recipe.negated;
  return state_->add(std::move(recipe));
}

Term Session::type(schema::Types types) { return state_->add({state_->formula.types(types)}); }

Term Session::facet(const schema::Node& schema, Facet facet) {
  return state_->add({translate_facet(state_->formula, schema, facet)});
}

Term Session::constant(const Value& value) {
  return state_->add({state_->formula.equal_to(state_->formula.constants().of(value))});
}

Term Session::member(std::string_view name, Term value) {
  Formula& formula = state_->formula;
  return state_->failing(Kind::kObject, formula.property(formula.constants().of_string(name),
                                                         ~state_->literal(value)));
}

Term Session::some_member(Term name, Term value) {
  return state_->failing(Kind::kObject,
                         state_->formula.members(state_->literal(name), ~state_->literal(value)));
}

Term Session::item(std::size_t index, Term value) {
  return state_->failing(Kind::kArray, state_->formula.item(static_cast<std::uint32_t>(index),
                                                            ~state_->literal(value)));
}

Term Session::some_item(Term value, std::size_t from) {
  return state_->failing(Kind::kArray, state_->formula.at_most(0, state_->literal(value),
                                                               static_cast<std::uint32_t>(from)));
}

Term Session::matching(const regex::Pattern& pattern) {
  Formula& formula = state_->formula;
  return state_->add({formula.all({formula.kind(Kind::kString), formula.pattern(pattern, {})})});
}

Term Session::additional_names(const schema::ObjectKeywords& keywords) {
  return state_->add({compare::additional_names(state_->formula, keywords, nullptr)});
}

bool Session::same(Term left, Term right) const {
  return state_->literal(left) == state_->literal(right);
}

std::uint32_t Session::key(Term term) const { return state_->literal(term).code; }

bool Session::has(Term term, const Value& value) {
  state_->search.budget().allow(state_->options.budget);
  try {
    return state_->search.interpreter().holds(state_->literal(term),
                                              state_->formula.constants().of(value));
  } catch (const BudgetSpent&) {
    return false;
  }
}

Answer Session::solve(Term term, const schema::Node* model) {
  const Attempt attempt = state_->search.run(state_->literal(term), state_->options.budget);
  Answer answer{attempt.outcome};
  Origin origin;
  if (attempt.found()) {
    answer = state_->show(term, attempt.value, model);
  } else if (attempt.undecided()) {
    answer.reason = state_->search.doubt(attempt).reason;
    origin = state_->search.doubt(attempt).origin;
  }
  if (answer.undecided() && origin.schema != nullptr) {
    answer.location = origin.schema->location(origin.keyword);
  } else if (answer.undecided() && model != nullptr) {
    answer.location = model->location();
  }
  return answer;
}

Outcome Session::decide(Term term) {
  return state_->search.run(state_->literal(term), state_->options.budget).outcome;
}

std::uint64_t Session::steps() const { return state_->search.budget().spent(); }

}  // namespace semproof::compare
