// The search has two stages. The first finds the states that are exactly `min_length` symbols from
// the start, layer by layer. Each layer depends on the one before alone, so once a layer repeats
// the rest is periodic, and a minimum of a million costs as little as one of ten. The second goes
// on from those states by A*, with the automata's lower bound on the symbols still needed.
//
// "None" is a proof: the first stage drops no state, and the second drops one only if it was
// reached by a path that is no longer, or if its lower bound passes `max_length`. When the full
// layers are too wide for the budget, a narrow beam of them is tried, which can only say "found".

#include "validator/regex/path_search.h"

#include <algorithm>
#include <queue>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace semproof::regex {
namespace {

constexpr std::size_t kBeamWidth = 16;

class BudgetSpent : public std::exception {};

/// How a state was first reached.
struct Visit {
  State state;
  /// An index among the visits before.
  std::uint32_t parent;
  Symbol symbol;
};

/// Walks a product and counts the steps.
class Walker {
 public:
  Walker(Product& product, std::uint64_t budget) : product_(product), budget_(budget) {}

  Product& product() { return product_; }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

  template <typename Visitor>
  void for_each_successor(State state, Visitor visit) {
    steps_ += product_.symbols().size();
    if (steps_ > budget_) {
      throw BudgetSpent();
    }
    for (const Symbol symbol : product_.symbols()) {
      if (const std::optional<State> next = product_.next(state, symbol)) {
        visit(*next, symbol);
      }
    }
  }

 private:
  Product& product_;
  std::uint64_t budget_;
  std::uint64_t steps_ = 0;
};

class Layers {
 public:
  Layers(Walker& walker, std::uint64_t depth, std::size_t width) : depth_(depth) {
    std::unordered_map<std::uint64_t, std::size_t> layer_by_hash;
    while (layers_.size() <= depth && period_ == 0) {
      const std::size_t index = layers_.size();
      grow(walker, width);
      const auto [earlier, is_new] = layer_by_hash.try_emplace(hash(layers_[index]), index);
      if (!is_new && same_states(layers_[earlier->second], layers_[index])) {
        period_ = index - earlier->second;
      }
    }
  }

  [[nodiscard]] const std::vector<Visit>& last() const { return at(depth_); }

  [[nodiscard]] Path path_to(std::uint32_t index) const {
    Path path(depth_);
    for (std::uint64_t depth = depth_; depth > 0; --depth) {
      const Visit& visit = at(depth)[index];
      path[depth - 1] = visit.symbol;
      index = visit.parent;
    }
    return path;
  }

 private:
  using Layer = std::vector<Visit>;

  static std::uint64_t hash(const Layer& layer) {
    std::uint64_t value = 0;
    for (const Visit& visit : layer) {
      value = (value + visit.state + 1) * 0x9E3779B97F4A7C15ULL;
    }
    return value;
  }

  static bool same_states(const Layer& left, const Layer& right) {
    return std::equal(
        left.begin(), left.end(), right.begin(), right.end(),
        [](const Visit& one, const Visit& other) { return one.state == other.state; });
  }

  [[nodiscard]] const Layer& at(std::uint64_t depth) const {
    const std::size_t first = layers_.size() - period_;
    return layers_[depth < layers_.size() ? depth : first + (depth - first) % period_];
  }

  void grow(Walker& walker, std::size_t width) {
    const Layer& previous = layers_.back();
    Layer layer;
    for (std::uint32_t parent = 0; parent < previous.size(); ++parent) {
      walker.for_each_successor(previous[parent].state, [&](State state, Symbol symbol) {
        last_layer_of_.resize(walker.product().state_count());
        if (std::exchange(last_layer_of_[state], layers_.size()) != layers_.size()) {
          layer.push_back({state, parent, symbol});
        }
      });
    }
    layer.resize(std::min(layer.size(), width));
    layers_.push_back(std::move(layer));
  }

  std::uint64_t depth_;
  std::vector<Layer> layers_{{Visit{0, 0, 0}}};
  std::size_t period_ = 0;
  std::vector<std::size_t> last_layer_of_;
};

/// A* from several starts. Of equally short paths it prefers earlier starts and earlier symbols.
class BestFirst {
 public:
  BestFirst(Walker& walker, const std::vector<Visit>& starts, std::uint64_t max_length)
      : walker_(walker), max_length_(max_length) {
    for (std::uint32_t index = 0; index < starts.size(); ++index) {
      offer({starts[index].state, index, 0}, 0);
    }
  }

  /// The index of the start, and the path from there.
  std::optional<std::pair<std::uint32_t, Path>> run() {
    while (!queue_.empty()) {
      const Entry entry = queue_.top();
      queue_.pop();
      const State state = visits_[entry.visit].state;
      if (entry.length > lengths_[state]) {
        continue;
      }
      if (walker_.product().accepts(state)) {
        return trace(entry);
      }
      walker_.for_each_successor(state, [&](State next, Symbol symbol) {
        offer({next, entry.visit, symbol}, entry.length + 1);
      });
    }
    return std::nullopt;
  }

 private:
  struct Entry {
    std::uint64_t estimate;
    std::uint32_t length;
    std::uint32_t visit;

    /// The queue gives the greatest first.
    bool operator<(const Entry& other) const {
      return std::tie(other.estimate, length, other.visit) <
             std::tie(estimate, other.length, visit);
    }
  };

  void offer(Visit visit, std::uint32_t length) {
    lengths_.resize(walker_.product().state_count(), kUnlimited);
    if (length >= lengths_[visit.state]) {
      return;
    }
    lengths_[visit.state] = length;
    const std::uint64_t estimate = std::uint64_t{length} + walker_.product().distance(visit.state);
    if (estimate <= max_length_) {
      queue_.push({estimate, length, static_cast<std::uint32_t>(visits_.size())});
      visits_.push_back(visit);
    }
  }

  [[nodiscard]] std::pair<std::uint32_t, Path> trace(const Entry& entry) const {
    Path path(entry.length);
    std::uint32_t index = entry.visit;
    for (auto symbol = path.rbegin(); symbol != path.rend(); ++symbol) {
      *symbol = visits_[index].symbol;
      index = visits_[index].parent;
    }
    return {visits_[index].parent, std::move(path)};
  }

  Walker& walker_;
  std::uint64_t max_length_;
  std::priority_queue<Entry> queue_;
  std::vector<Visit> visits_;
  /// The shortest known path to each state.
  std::vector<std::uint32_t> lengths_;
};

struct Attempt {
  std::uint64_t min_length;
  std::uint64_t max_length;
  std::size_t width;
  std::uint64_t budget;
};

PathResult run(Product& product, const Attempt& attempt) {
  Walker walker(product, attempt.budget);
  PathResult result;
  try {
    const Layers layers(walker, attempt.min_length, attempt.width);
    const auto rest =
        BestFirst(walker, layers.last(), attempt.max_length - attempt.min_length).run();
    if (!rest) {
      result.outcome = SearchOutcome::kNone;
    } else if (attempt.min_length <= kMaxFoundLength) {
      result.outcome = SearchOutcome::kFound;
      result.path = layers.path_to(rest->first);
      result.path.insert(result.path.end(), rest->second.begin(), rest->second.end());
    }
  } catch (const BudgetSpent&) {
    result.outcome = SearchOutcome::kUndecided;
  }
  result.steps = walker.steps();
  return result;
}

}  // namespace

PathResult find_path(Product& product, std::uint64_t min_length, std::uint64_t max_length,
                     std::uint64_t budget) {
  if (min_length == 0) {
    return run(product, {0, max_length, kUnlimited, budget});
  }
  PathResult exact = run(product, {min_length, max_length, kUnlimited, budget / 2});
  if (exact.outcome != SearchOutcome::kUndecided) {
    return exact;
  }
  PathResult beam = run(product, {min_length, max_length, kBeamWidth, budget / 4});
  beam.steps += exact.steps;
  if (beam.outcome == SearchOutcome::kFound) {
    return beam;
  }
  // Without the minimum, each state is visited once rather than once per layer.
  PathResult relaxed = run(product, {0, max_length, kUnlimited, budget / 4});
  relaxed.steps += beam.steps;
  if (relaxed.outcome == SearchOutcome::kFound && relaxed.path.size() < min_length) {
    return {.steps = relaxed.steps};
  }
  return relaxed;
}

}  // namespace semproof::regex
