#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ledgers/traffic/exchange.h"

namespace semproof::traffic {

/// When two runs sent their requests. All times are in milliseconds since 1970.
///
/// A time that a server takes from its clock is later in the second run by as much as the request
/// that made it was sent later. That request may be any of those so far: a list shows the
/// `createdAt` of an earlier write.
class Clocks {
 public:
  /// Moves on to the next request.
  void advance(const Exchange& before, const Exchange& after);

  /// Whether each time lies as far from its own run as the other does. True if the recordings do
  /// not say when they were made.
  [[nodiscard]] bool keep_distance(std::int64_t before, std::int64_t after) const;
  /// Whether a time lies within this many days of the old run, or of the new one.
  [[nodiscard]] bool is_near(std::int64_t time, std::int64_t days) const;
  /// By how many calendar days the new run is later.
  [[nodiscard]] std::int64_t days_apart() const;
  /// "30 days after the request"; empty if the time of the request is not known.
  [[nodiscard]] std::string distance_in_words(std::int64_t time, bool is_old) const;
  /// The text with `<today>` for the date of its run, as in `export-2026-01-31.csv`.
  [[nodiscard]] std::string without_today(std::string_view text, bool is_old) const;

 private:
  struct Sent {
    std::int64_t before = 0;
    std::int64_t after = 0;
  };

  std::optional<Sent> first_;
  Sent latest_;
  std::int64_t least_lag_ = 0;  ///< Of the new run behind the old one.
  std::int64_t most_lag_ = 0;
};

}  // namespace semproof::traffic
