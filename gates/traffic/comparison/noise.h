#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "gates/traffic/comparison/clocks.h"
#include "ledgers/traffic/identifiers.h"

namespace semproof::traffic {

enum class Sameness : std::uint8_t {
  kSame,
  kUnlessRepeated,  ///< It looks like noise, and is data if the old build gives it twice.
  kDifferent,
};

/// Whether two values are surely in the same row. Only then do their ids stand for each other.
enum class Pairing : std::uint8_t { kSure, kGuessed };

/// Tells a difference between two runs from what differs between any two: ids, times, secrets and
/// the server's address.
class Noise {
 public:
  /// How often each kind of noise was met.
  using Counts = std::map<std::string, std::size_t>;

  /// All three must outlive this.
  Noise(Identifiers& before, Identifiers& after, Counts& counts)
      : before_(before), after_(after), counts_(counts) {}

  /// Moves on to the next request.
  void advance(const Exchange& before, const Exchange& after) { clocks_.advance(before, after); }

  /// For the content of answers that are not JSON, which `Identifiers` has not seen.
  void learn_identifiers(const Value& before, const Value& after) {
    before_.learn(before, "");
    after_.learn(after, "");
  }

  /// Whether two scalars of one kind, found under `name`, say the same. An old identifier stands
  /// for the first new one that it meets, and for no other from then on.
  Sameness same(std::string_view name, const Value& before, const Value& after, Pairing pairing);
  bool same_text(std::string_view before, std::string_view after, Pairing pairing = Pairing::kSure);
  /// Whether two texts have ids that are known to stand for different things.
  [[nodiscard]] bool name_different_things(std::string_view before, std::string_view after) const;

  /// Says that two things are one, unless either already has a counterpart. See `thing_name`.
  void pair_things(const std::string& before, const std::string& after);
  /// The same for two things that were just made, whose counters a deleted thing may have had.
  void pair_new_things(const std::string& before, const std::string& after);
  /// The other run's name for a thing, or null.
  [[nodiscard]] const std::string* counterpart(const std::string& thing, bool is_old) const;

  [[nodiscard]] const Identifiers& identifiers(bool is_old) const {
    return is_old ? before_ : after_;
  }
  [[nodiscard]] const Clocks& clocks() const { return clocks_; }
  void count(const std::string& kind) { ++counts_[kind]; }

 private:
  [[nodiscard]] bool may_pair(const std::string& before, const std::string& after) const;
  bool same_but_for_tokens(std::string_view before, std::string_view after, Pairing pairing);
  Sameness same_id(std::string_view name, std::string_view before, std::string_view after,
                   Pairing pairing);

  Identifiers& before_;
  Identifiers& after_;
  Counts& counts_;
  Clocks clocks_;
  std::unordered_map<std::string, std::string> new_by_old_;
  std::unordered_map<std::string, std::string> old_by_new_;
  /// The counters that were one thing's `id` in the two runs, in whatever collection.
  std::set<std::pair<std::string, std::string>> counters_;
};

}  // namespace semproof::traffic
