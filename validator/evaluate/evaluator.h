#pragma once

// The exact evaluator. Internal.
//
// Answers are three-valued and combine by Kleene's logic, so "not measured" comes out only where
// the undecided part could change the result. A run that is not explaining stops at the first
// failure and notes nothing.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "validator/evaluate/evaluate.h"
#include "validator/evaluate/fault.h"
#include "validator/format/format.h"

namespace semproof::evaluate {

/// The one type bit of a value. Draft 4 takes `1.0` for a fraction.
schema::Types type_of(const Value& value, schema::Dialect dialect);

class UnionIndex;

class Evaluator {
 public:
  /// Explains into `faults`, unless that is null.
  Evaluator(Options options, std::vector<Fault>* faults) : options_(options), faults_(faults) {}

  /// Has `run` gather the satisfied subschemas that hold `keyword`, skipping no branch.
  void collect(std::string_view keyword, std::vector<Step>& steps) {
    collected_keyword_ = keyword;
    collected_ = &steps;
  }

  /// Has `run` pass over the branches that the index rules out. Not while it explains or collects.
  void use(UnionIndex& index) { index_ = &index; }

  Validity run(const schema::Node& node, const Value& instance);

 private:
  /// Which items or members of one value are evaluated, for `unevaluated*`.
  struct Marks {
    explicit Marks(const Value& value) : set(value.items().size() + value.members().size()) {}
    void add(const Marks& other);

    std::vector<bool> set;
    bool uncertain = false;  ///< An undecided subschema might have marked more.
  };

  /// The conjunction of one schema's keywords on one value, so far.
  struct Visit {
    const schema::Node* node;
    const schema::Keywords* keywords;
    const Value* value;
    Marks* marks;
    Validity result = Validity::kValid;
  };

  Validity apply(const schema::Node& node, const Value& value, Marks* marks);
  /// Without explaining; adds to `marks` only if the value is valid.
  Validity probe(const schema::Node& node, const Value& value, Marks* marks);
  Validity follow(const schema::Node& target, const Value& value, Marks* marks);
  bool within_budget();
  /// Whether a subschema must be applied even when the verdict does not depend on it.
  bool is_watched(const Marks* marks) const { return marks != nullptr || collected_ != nullptr; }
  void check_keywords(Visit& visit);

  // Each of these returns whether to go on.
  bool absorb(Visit& visit, Validity part) const;
  bool refuse(Visit& visit, schema::Keyword keyword, std::size_t first = 0, std::size_t second = 0);
  bool refuse_absent(Visit& visit, schema::Keyword keyword, std::string_view name,
                     std::string_view dependent = {});
  bool refuse_member(Visit& visit, schema::Keyword keyword, const Member& member);
  void undecided(Visit& visit, schema::Keyword keyword, const regex::Pattern* pattern);
  void note(Fault fault);

  bool check_value(Visit& visit);
  bool check_number(Visit& visit);
  bool check_string(Visit& visit);
  bool check_array(Visit& visit);
  bool check_contains(Visit& visit);
  bool check_object(Visit& visit);
  bool check_member(Visit& visit, std::size_t index);
  bool check_leftover(Visit& visit, schema::Keyword keyword, const schema::Node& node,
                      const Member& member);
  bool check_names(Visit& visit);
  bool check_dependencies(Visit& visit);
  bool check_applicators(Visit& visit);
  bool check_union(Visit& visit, schema::Keyword keyword, schema::Nodes branches);
  bool check_condition(Visit& visit);
  bool check_unevaluated(Visit& visit);

  bool has_member(const Value& object, std::string_view name) const;
  void read(const Value& member_value) const;
  void read_whole(const Value& value) const;

  void explain_union(const Visit& visit, schema::Keyword keyword, schema::Nodes branches);
  std::vector<Fault> faults_of(const schema::Node& node, const Value& value);
  /// Notes why an undecided subschema is so.
  void explain_doubt(const schema::Node& node, const Value& value);

  using Key = std::pair<const void*, const Value*>;

  Options options_;
  std::vector<Fault>* faults_;
  std::vector<Step> trail_;
  std::string_view collected_keyword_;
  std::vector<Step>* collected_ = nullptr;
  UnionIndex* index_ = nullptr;
  const Member* key_of_ = nullptr;
  std::deque<Value> keys_;  ///< Member names as values; kept, as addresses are remembered.

  const Value* root_ = nullptr;
  std::size_t depth_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t step_limit_ = kMaxSteps;
  /// Costly results behind references, which keeps shared subschemas from taking exponential time.
  std::map<Key, Validity> remembered_;
  std::map<Key, const schema::Node*> meant_branches_;
};

}  // namespace semproof::evaluate
