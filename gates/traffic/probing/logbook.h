#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gates/traffic/comparison/difference.h"
#include "gates/traffic/probing/seed.h"

namespace semproof::probing {

/// One step that the servers were sent.
struct Entry {
  Step step{};
  std::string route{};
  std::size_t trial = 0;
  std::vector<std::size_t> needs{};  ///< The entries that gave its login and its variables.
  std::set<std::string> unique{};    ///< As in its seed.
  bool was_answered = false;         ///< The old build did not refuse it.
  bool wrote = false;                ///< It is a write, and no login, and some server accepted it.
  bool is_disputed = false;          ///< Only one build accepted it.
  /// From which entry on what it made is deleted again.
  std::size_t undone_at = std::numeric_limits<std::size_t>::max();
};

/// All that one set of servers was sent, in order.
using Journal = std::vector<Entry>;

/// The given entries with all that they need, in order.
std::vector<std::size_t> with_needs(const Journal& journal, std::vector<std::size_t> entries);

/// How far each build lets a field go in one direction.
struct Limit {
  enum class Scale : std::uint8_t { kValue, kLength, kCount };
  std::string field{};
  Scale scale = Scale::kValue;
  bool is_upper = true;
  std::optional<Number> before{};  ///< Nothing if it accepted all that was tried.
  std::optional<Number> after{};
};

/// A difference that has been seen, and is not confirmed.
struct Suspect {
  traffic::Difference difference{};
  std::shared_ptr<const Journal> journal{};
  std::size_t entry = 0;
  std::string trial{};  ///< What was tried, in words.
  /// Whether the builds had already treated some write differently, which may be the whole reason.
  bool is_tainted = false;
  bool is_vague = false;     ///< As its occasion, for a refusal.
  bool is_ordinary = false;  ///< Whether the request is its seed's, with nothing varied.
  std::optional<Limit> limit{};

  [[nodiscard]] const Entry& last() const { return (*journal)[entry]; }
};

/// The suspects that would be one finding, the most promising first.
struct Cause {
  std::string key{};
  std::vector<Suspect> suspects{};
  std::set<std::string> routes{};
};

/// What an operation was sent.
struct Tally {
  Location location{};
  bool is_login = false;
  std::size_t requests = 0;
  std::size_t old_accepted = 0;
  std::size_t new_accepted = 0;
  std::string refusal{};  ///< The old build's first.
  /// By identity, the old and the new status of the ordinary request.
  std::map<std::string, std::pair<int, int>> access{};
};

/// Something that was not measured.
struct Gap {
  std::string route{};  ///< Empty if it is no one operation.
  std::string cause{};
  std::string remedy{};
};

/// What an exploration has to tell.
struct Logbook {
  std::vector<Cause> causes;
  std::map<std::string, Tally> operations;
  std::vector<Gap> gaps;
  std::set<std::string> notes;
  bool is_unsteady =
      false;  ///< Whether the old build ever disagreed with itself in more than values.

  void suspect(const std::string& key, Suspect suspect);
  /// Keeps one gap for each route.
  void gap(Gap gap);

 private:
  std::map<std::string, std::size_t> by_key_;
};

/// Whether a difference says that a request, or a row of it, is accepted by only one build.
bool is_about_acceptance(const traffic::Difference& difference);

/// Whether a difference is in which rows a list has, or in their order.
bool is_about_rows(const traffic::Difference& difference);

/// Whether the state of the servers, or chance, could be all that there is to it.
bool depends_on_data(const traffic::Difference& difference);

}  // namespace semproof::probing
