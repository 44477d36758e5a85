#include "validator/compare/search/search.h"

#include <algorithm>
#include <string>
#include <utility>

#include "validator/base/error.h"
#include "validator/compare/search/branching.h"

namespace semproof::compare {
namespace {

constexpr unsigned kMaxGoalDepth = 500;

}  // namespace

Attempt Search::run(Literal goal, std::uint64_t steps) {
  budget_.allow(steps);
  std::string reason;
  try {
    while (true) {
      const Attempt result = find(goal);
      const bool stands = !result.empty() || are_put_off_goals_empty();
      close_assumptions(0, stands && result.empty() ? State::kSettled : State::kNew);
      put_off_.clear();
      oldest_relied_on_ = UINT32_MAX;
      if (stands) {
        return result;
      }
    }
  } catch (const BudgetSpent&) {
    reason = "the search budget of " + std::to_string(steps) + " steps was spent";
  } catch (const NotMeasured& error) {
    reason = error.cause();
  }
  close_assumptions(0, State::kNew);
  put_off_.clear();
  marks_.undo(0);
  oldest_relied_on_ = UINT32_MAX;
  depth_ = 0;
  return undecided({reason});
}

bool Search::are_put_off_goals_empty() {
  while (!put_off_.empty()) {
    const Literal goal = put_off_.back();
    put_off_.pop_back();
    if (entries_[goal.code].state == State::kPutOff) {
      entries_[goal.code] = {};
      if (!find(goal).empty()) {
        return false;
      }
    }
  }
  return true;
}

bool Search::knows_member(Literal goal) const {
  return goal.code < entries_.size() && entries_[goal.code].state == State::kSettled &&
         entries_[goal.code].outcome == Outcome::kWitness;
}

Attempt Search::find(Literal goal) {
  budget_.spend();
  if (goal.code >= entries_.size()) {
    entries_.resize(std::size_t{formula_.size()} * 4);
  }
  const Entry known = entries_[goal.code];
  if (known.state == State::kSettled) {
    return {known.outcome, known.detail, known.detail};
  }
  if (known.state != State::kNew) {
    oldest_relied_on_ = std::min(oldest_relied_on_, known.detail);
    return Attempt::none();
  }
  if (depth_ == kMaxGoalDepth) {
    // No goal has the serial number 0, so nothing that relies on this is settled before `run` ends.
    entries_[goal.code] = {State::kPutOff, Outcome::kEmpty, 0};
    assumed_.push_back(goal);
    put_off_.push_back(goal);
    oldest_relied_on_ = 0;
    return Attempt::none();
  }

  const std::uint32_t serial = ++serial_;
  const std::size_t first_assumed = assumed_.size();
  const std::uint32_t relied_on_before = std::exchange(oldest_relied_on_, UINT32_MAX);
  entries_[goal.code] = {State::kAssumedEmpty, Outcome::kEmpty, serial};
  assumed_.push_back(goal);
  ++depth_;
  const Attempt result = search_kinds(goal);
  --depth_;
  const std::uint32_t relied_on = std::exchange(oldest_relied_on_, relied_on_before);

  if (!result.empty()) {
    close_assumptions(first_assumed, State::kNew);
    entries_[goal.code] = {State::kSettled, result.outcome,
                           result.found() ? result.value : result.doubt};
  } else if (relied_on >= serial) {
    close_assumptions(first_assumed, State::kSettled);
  } else {
    entries_[goal.code].detail = relied_on;
    oldest_relied_on_ = std::min(oldest_relied_on_, relied_on);
  }
  return result;
}

Attempt Search::search_kinds(Literal goal) {
  Attempt result;
  for (const Kind kind :
       {Kind::kNull, Kind::kBoolean, Kind::kNumber, Kind::kString, Kind::kArray, Kind::kObject}) {
    if ((formula_.may(goal) & bit(kind)) != 0 && result.try_also(find_of_kind(*this, goal, kind))) {
      break;
    }
  }
  return result;
}

void Search::close_assumptions(std::size_t first, State state) {
  for (; assumed_.size() > first; assumed_.pop_back()) {
    if (Entry& entry = entries_[assumed_.back().code]; entry.state != State::kSettled) {
      entry = {state};
    }
  }
}

Attempt Search::undecided(Doubt doubt) {
  doubts_.push_back(std::move(doubt));
  return {.outcome = Outcome::kUndecided, .doubt = static_cast<std::uint32_t>(doubts_.size() - 1)};
}

}  // namespace semproof::compare
