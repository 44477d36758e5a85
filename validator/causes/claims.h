#pragma once

// Tries the Suspects of a Survey, from the inside out.

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "validator/causes/documents.h"
#include "validator/causes/splice.h"
#include "validator/causes/survey.h"

namespace semproof::causes {

/// What has been proven of a pair so far.
struct Record {
  /// Of the two whole schemas, for each direction.
  std::array<compare::Answer, 2> whole;
  std::array<bool, 2> covered{};  ///< Whether a finding is proven in that direction.
  std::vector<Finding> findings;
  std::unordered_map<std::string, std::size_t> by_cause_and_place;

  /// Keeps one finding for each cause and place: the worst.
  void add(Finding finding);
  [[nodiscard]] bool has_break() const;
};

/// A finding for a difference at the site that has no better description.
Finding unexplained(const Site& site, Direction direction, const Options& options);

class Claims {
 public:
  /// `shown` holds the causes that have been given a witness, and gains those that get one now.
  Claims(Survey& survey, Record& record, std::set<std::string>& shown);

  /// Lets the solver meet the changes from the inside out, so that later it takes the shortest way
  /// to one, and does not wander through all that a cycle of references holds.
  void prepare();
  void try_all();

 private:
  enum class Result : std::uint8_t { kUnproven, kHarmless, kBreaking };

  /// How the claims of one kind have fared below wide sites.
  struct Sample {
    std::size_t count = 0;
    Result result = Result::kUnproven;
    bool is_uniform = true;
  };

  struct Trial {
    Site& site;
    Direction direction;
    Claim claim;
    bool with_witness = false;
    compare::Term local{};  ///< The values at the site that show the claim.
    std::optional<Value> witness{};
  };

  [[nodiscard]] std::vector<Site*> inner_first() const;
  void try_suspect(Suspect& suspect);
  bool try_spelling(Suspect& suspect, Direction direction);
  bool try_claim(Site& site, Finding finding, Direction direction, Claim claim);
  Result decide(Trial& trial, const Rule& rule);
  Result prove(Trial& trial);
  bool show(Trial& trial, Documents::Scope scope);
  void take_over(Site& site);
  void finish(Site& site);
  void hold_chosen_branch(Site& site, Direction direction);
  void add(Site& site, Finding finding, std::optional<Direction> direction);

  Survey& survey_;
  compare::Session& session_;
  const Options& options_;
  Record& record_;
  std::set<std::string>& shown_;
  Documents documents_;
  Splicer splicer_;
  std::map<std::tuple<const Rule*, Direction, Standing, bool>, Sample> samples_;
  std::unordered_set<std::size_t> taken_over_;
  bool within_budget_ = true;
  /// What later pairs may take over; nothing if this walk is short, or its results hold only here.
  std::optional<std::vector<Ruling>> rulings_;
};

}  // namespace semproof::causes
