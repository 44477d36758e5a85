#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "gates/traffic/comparison/difference.h"
#include "gates/traffic/comparison/noise.h"
#include "gates/traffic/comparison/rows.h"

namespace semproof::traffic {

/// What the old build has shown so far: which things there are, who may see them, which are
/// deleted, and what it does with a write that it gets twice. Things have the old run's names.
///
/// For each request, call `witness`, then ask, then call `conclude`.
class History {
 public:
  /// `noise` pairs the old run with the new one, and must outlive this.
  explicit History(const Noise& noise) : noise_(noise) {}

  void witness(const Exchange& before, const std::string& route);
  /// `agreed` is whether both builds accepted, or both refused, all of the request.
  void conclude(const Exchange& before, const Exchange& after, bool agreed);
  /// Learns only which fields have fractions. It may be called ahead of the run.
  void learn_numbers(const Value& value, std::string_view name = {});

  /// Why something that only the new build shows should have stayed out of sight.
  struct Exposure {
    const Rule* rule = nullptr;
    std::string reason{};
  };
  /// For a request that the old build answered with 404 or 410.
  [[nodiscard]] std::optional<Exposure> exposure_of_request(const Exchange& before) const;
  /// For a request, or a record of it, that the old build refused as if a thing that it refers to
  /// were not there. `refusal` is the body or the row that says so.
  [[nodiscard]] std::optional<Exposure> exposure_of_reference(const Exchange& before,
                                                              const Value& refusal) const;
  /// For a row of the new answer.
  [[nodiscard]] std::optional<Exposure> exposure_of_row(const Row& row) const;
  /// For a field of a thing that the old answer lacks, or has as null.
  [[nodiscard]] std::optional<Exposure> exposure_of_field(const std::string& thing,
                                                          std::string_view field) const;

  /// If this write was sent before, the old build made nothing new of it, and the new build did.
  [[nodiscard]] std::optional<Difference> repeated_write(const Exchange& before,
                                                         const Exchange& after) const;

  /// Whether only one build has accepted some write, so that their data may differ since.
  [[nodiscard]] bool has_diverged() const { return has_diverged_; }
  /// Whether such a write may have made, changed or deleted this thing.
  [[nodiscard]] bool has_diverged(const std::string& thing) const;
  [[nodiscard]] bool has_shown_fraction(std::string_view name) const;

 private:
  /// A bit for each identity; none for one that is not known.
  using Askers = std::uint64_t;

  struct Thing {
    Askers shown_to = 0;
    Askers refused_to = 0;
    std::uint64_t last_shown_by = 0;  ///< The `question_` of that request.
    bool is_deleted = false;
    bool has_diverged = false;
  };
  /// The ids that the builds gave in answer to a write.
  struct Made {
    std::string before;
    std::string after;
  };

  void show(const Value& value, std::string_view collection, bool is_inside_thing);
  void show_thing(const std::string& name, const Value& object);
  [[nodiscard]] const Thing* find(const std::string& name) const;
  [[nodiscard]] bool is_of_strangers(const Thing& thing) const;
  [[nodiscard]] std::uint64_t write_of(const Exchange& before) const;
  [[nodiscard]] Made made_by(const Exchange& before, const Exchange& after) const;

  const Noise& noise_;
  std::unordered_map<std::string, Askers> askers_;
  std::unordered_map<std::string, Thing> things_;
  /// For each identity, those with whom it has been shown a thing in common.
  std::unordered_map<Askers, Askers> peers_;
  std::unordered_set<std::string> accepted_routes_;
  std::unordered_set<std::string> read_paths_;
  std::unordered_set<std::uint64_t> shown_fields_;  ///< Those that were not null.
  std::unordered_set<std::uint64_t> fractions_;     ///< By field.
  std::unordered_map<std::uint64_t, Made> writes_;
  std::uint64_t accepted_writes_ = 0;
  bool has_diverged_ = false;

  // The request in hand.
  Askers asker_ = 0;
  std::string route_;
  std::uint64_t view_ = 0;      ///< Its route and query.
  std::uint64_t question_ = 0;  ///< Its target, and the state in which it was asked.
  bool is_write_ = false;
};

}  // namespace semproof::traffic
