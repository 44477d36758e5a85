// Builds an array from left to right. Each item either helps a counter, by being in the set that it
// counts (for a lower limit) or outside it (for an upper one), or is assumed to work against it.
//
// Soundness: every real array is one such sequence of choices. Past the last index that an atom
// names, the places are alike, so items may be reordered: those that a lower limit needs come
// first, then those that the length needs, then at most two for a demanded repetition. Any further
// item can be dropped.

#include <set>
#include <vector>

#include "validator/base/sequence.h"
#include "validator/compare/search/builders.h"

namespace semproof::compare {
namespace {

/// The most items that are chosen one by one.
constexpr std::size_t kMaxChosenItems = 5000;

struct Counter {
  Literal counted;
  std::uint32_t from = 0;
  bool is_lower = false;
  std::uint64_t left = 0;  ///< How many more are needed, or allowed.
};

class ArrayBuilder {
 public:
  ArrayBuilder(Search& search, Facts atoms) : search_(search), formula_(search.formula()) {
    for (const Fact& fact : atoms) {
      add(formula_[fact.literal], fact.literal.negative());
    }
  }

  Attempt build() {
    const auto hopeless = [this](const Counter& counter) { return is_hopeless(counter); };
    return sizes_.least > sizes_.most || any_of(counters_, hopeless) ? Attempt::none() : extend(0);
  }

 private:
  void add(const Vertex& atom, bool negative) {
    sizes_.add(atom, negative);
    if (atom.op == Op::kUnique) {
      (negative ? repeats_ : unique_) = true;
    } else if (atom.op == Op::kItem) {
      by_index_.resize(std::max<std::size_t>(by_index_.size(), atom.subject + 1));
      by_index_[atom.subject].push_back(atom.operand().negated_if(negative));
      sizes_.at_least(negative ? atom.subject + 1 : 0);
    } else if (atom.op == Op::kAtMost) {
      by_index_.resize(std::max<std::size_t>(by_index_.size(), atom.subject));
      counters_.push_back(
          {atom.operand(), atom.subject, negative, atom.count + (negative ? 1 : 0)});
      sizes_.at_least(negative ? atom.subject + atom.count + 1 : 0);
    }
  }

  /// What must hold at an index, given the upper limits that are used up.
  [[nodiscard]] std::vector<Literal> demands_at(std::size_t index) const {
    std::vector<Literal> parts =
        index < by_index_.size() ? by_index_[index] : std::vector<Literal>();
    for (const Counter& counter : counters_) {
      if (!counter.is_lower && counter.left == 0 && index >= counter.from) {
        parts.push_back(~counter.counted);
      }
    }
    return parts;
  }

  /// Whether a lower limit fails even on its own, which saves trying it with each of the others.
  bool is_hopeless(const Counter& counter) {
    if (!counter.is_lower) {
      return false;
    }
    for (const Counter& other : counters_) {
      if (!other.is_lower && other.from <= counter.from && other.left < counter.left &&
          search_.find(formula_.meet({counter.counted, ~other.counted})).empty()) {
        return true;
      }
    }
    for (std::size_t index = counter.from; index <= by_index_.size(); ++index) {
      std::vector<Literal> parts = demands_at(index);
      parts.push_back(counter.counted);
      if (index < sizes_.most && !search_.find(formula_.meet(parts)).empty()) {
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] bool owes_items() const {
    return any_of(counters_, [](const Counter& c) { return c.is_lower && c.left > 0; });
  }

  /// `spare` counts the items that only a repetition asks for.
  Attempt extend(unsigned spare) {
    search_.budget().spend(1 + counters_.size());
    const std::size_t index = goals_.size();
    const bool in_tail = index >= by_index_.size();
    Attempt result;
    if (!owes_items() && index >= sizes_.least) {
      if (result.try_also(finish()) || !repeats_ || spare == 2) {
        return result;
      }
      spare += in_tail ? 1 : 0;
    } else if (in_tail && !owes_items() &&
               (result.try_also(pad()) ||
                (!repeats_ && all_of(counters_, [](const Counter& c) { return c.left == 0; })))) {
      return result;
    }
    if (index >= sizes_.most || !is_new_state()) {
      return result;
    }
    if (index >= kMaxChosenItems) {
      return search_.undecided({"a witness would need too many different items"});
    }
    std::vector<Literal> parts = demands_at(index);
    result.try_also(choose(0, parts, !in_tail || !owes_items(), spare));
    return result;
  }

  /// Unless items are compared, what can follow depends only on the index and the counters.
  bool is_new_state() {
    std::vector<std::uint64_t> state = mapped(counters_, [](const Counter& c) { return c.left; });
    state.push_back(goals_.size());
    return unique_ || repeats_ || tried_.insert(std::move(state)).second;
  }

  /// Decides what the next item does for each counter from `next` on.
  Attempt choose(std::size_t next, std::vector<Literal>& parts, bool useful, unsigned spare) {
    const Literal goal = formula_.meet(parts);
    if (search_.find(goal).empty()) {
      return Attempt::none();
    }
    while (next < counters_.size() &&
           (counters_[next].left == 0 || goals_.size() < counters_[next].from)) {
      ++next;
    }
    Attempt result;
    if (next == counters_.size()) {
      goals_.push_back(goal);
      result = useful ? extend(spare) : result;
      goals_.pop_back();
      return result;
    }
    Counter& counter = counters_[next];
    for (const bool helps : {true, false}) {
      const std::uint64_t used = helps == counter.is_lower ? 1 : 0;
      parts.push_back(helps ? counter.counted.negated_if(!counter.is_lower) : kEverything);
      counter.left -= used;
      result.try_also(choose(next + 1, parts, useful || (helps && counter.is_lower), spare));
      counter.left += used;
      parts.pop_back();
      if (result.found()) {
        break;
      }
    }
    return result;
  }

  /// Reaches the least length with items that no upper limit counts.
  Attempt pad() {
    std::vector<Literal> parts;
    parts.reserve(parts.size() + counters_.size());
    for (const Counter& counter : counters_) {
      parts.push_back(counter.is_lower ? kEverything : ~counter.counted);
    }
    const Literal filler = formula_.meet(parts);
    if (search_.find(filler).empty()) {
      return Attempt::none();
    }
    if (sizes_.least > kMaxWitnessSize) {
      return too_large(search_);
    }
    const std::size_t chosen = goals_.size();
    goals_.resize(sizes_.least, filler);
    const Attempt result = finish();
    goals_.resize(chosen);
    return result;
  }

  Attempt finish() {
    std::vector<Constant> items;
    Attempt result = Attempt::member(Constants::kNull);
    for (const Literal goal : goals_) {
      const Attempt item = search_.find(goal);
      result = item.found() ? result : item;
      items.push_back(item.value);
    }
    if (unique_) {
      result = search_.find_distinct(goals_, items);
    } else if (repeats_) {
      const Attempt twins = make_twins(items);
      result = twins.found() ? result : twins;
    }
    return result.found() ? Attempt::member(search_.constants().of_items(items)) : result;
  }

  Attempt make_twins(std::vector<Constant>& items) {
    Attempt result;
    for (std::size_t second = 1; second < goals_.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        if (result.try_also(search_.find(formula_.meet({goals_[first], goals_[second]})))) {
          items[first] = items[second] = result.value;
          return result;
        }
      }
    }
    return result;
  }

  Search& search_;
  Formula& formula_;
  Sizes sizes_;
  bool unique_ = false;
  bool repeats_ = false;
  std::vector<std::vector<Literal>> by_index_;
  std::vector<Counter> counters_;
  std::vector<Literal> goals_;
  std::set<std::vector<std::uint64_t>> tried_;
};

}  // namespace

Attempt build_array(Search& search, Facts atoms) {
  Attempt result = ArrayBuilder(search, atoms).build();
  result.why = reasons_of(atoms);
  return result;
}

}  // namespace semproof::compare
