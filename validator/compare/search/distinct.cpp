// Values that must differ: the items of a unique array, and the names of an object.
//
// Soundness: among n goals, one with n members can always be served last. So n members of each are
// as good as all of them, and a matching in that finite graph decides the question.

#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "validator/compare/search/search.h"

namespace semproof::compare {
namespace {

/// A value that is like `model`, and another for each `step`; cheaper than a search.
Constant variant(Constants& constants, Constant model, std::size_t step) {
  if (constants.kind(model) == Kind::kNumber) {
    return constants.of_number(constants.number(model) + Number(static_cast<std::int64_t>(step)));
  }
  return constants.kind(model) == Kind::kString
             ? constants.of_string(std::string(constants.text(model)) + std::to_string(step))
             : model;
}

class Matching {
 public:
  Matching(std::vector<const std::vector<Constant>*> choices, Budget& budget)
      : choices_(std::move(choices)), budget_(budget), chosen_(choices_.size()) {}

  bool complete() {
    for (std::size_t place = 0; place < choices_.size(); ++place) {
      seen_.clear();
      if (!serve(place)) {
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] const std::vector<Constant>& chosen() const { return chosen_; }

 private:
  bool serve(std::size_t place) {
    const std::vector<Constant>& values = *choices_[place];
    for (const bool evict : {false, true}) {
      for (std::size_t turn = 0; turn < values.size(); ++turn) {
        budget_.spend();
        const Constant value = values[(place + turn) % values.size()];
        const auto owner = owners_.find(value);
        if (owner == owners_.end() ||
            (evict && seen_.insert(value).second && serve(owner->second))) {
          owners_[value] = place;
          chosen_[place] = value;
          return true;
        }
      }
    }
    return false;
  }

  std::vector<const std::vector<Constant>*> choices_;
  Budget& budget_;
  std::vector<Constant> chosen_;
  std::unordered_map<Constant, std::size_t> owners_;
  std::unordered_set<Constant> seen_;
};

}  // namespace

Attempt Search::find_several(Literal goal, std::size_t count, std::vector<Constant>& values) {
  std::unordered_set<Constant> taken(values.begin(), values.end());
  while (values.size() < count) {
    budget_.spend(values.size() + 1);
    const Attempt next = find(formula_.meet({goal, ~formula_.among(values)}));
    if (!next.found()) {
      return next;
    }
    Constant value = next.value;
    for (std::size_t step = 1; taken.insert(value).second; ++step) {
      values.push_back(value);
      const Constant like = variant(constants(), next.value, step);
      value = values.size() < count && interpreter_.holds(goal, like) ? like : value;
    }
  }
  return Attempt::member(Constants::kNull);
}

Attempt Search::find_distinct(std::span<const Literal> goals, std::vector<Constant>& values) {
  std::map<Literal, std::vector<Constant>> members;
  std::vector<const std::vector<Constant>*> choices;
  Attempt failure;
  for (const Literal goal : goals) {
    const auto [at, added] = members.try_emplace(goal);
    if (added) {
      const Attempt all = find_several(goal, goals.size(), at->second);
      failure = all.undecided() ? all : failure;
    }
    choices.push_back(&at->second);
  }
  Matching matching(std::move(choices), budget_);
  if (!matching.complete()) {
    return failure;
  }
  values = matching.chosen();
  return Attempt::member(Constants::kNull);
}

}  // namespace semproof::compare
