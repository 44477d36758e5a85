#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gates/config/sections/route.h"
#include "gates/traffic/comparison/grader.h"
#include "gates/traffic/probing/logbook.h"
#include "gates/traffic/probing/panel.h"

namespace semproof::probing {

/// How much a probe may still do.
struct Allowance {
  std::size_t requests = 0;  ///< For the whole run, to one server.
  double deadline = 0;       ///< On the monotonic clock.
};

/// Why a step is sent, as far as that matters for its differences.
struct Occasion {
  std::string label{};   ///< In words: "`note` left out".
  std::string aspect{};  ///< Refusals of one route are one cause if this is equal.
  /// Whether the caller decides if an acceptance that differs is a suspect, as bisection does.
  bool withholds_acceptance = false;
  /// Whether many things were changed at once, so that a refusal says little about its reason.
  bool is_vague = false;
  /// Whether it tries what a router or a parser decides, so that all routes have one cause.
  bool is_general = false;
  bool expects_repetition = false;  ///< The trial is about a write that is sent twice.
};

/// What came of a step.
struct Result {
  Answers answers{};
  std::size_t entry = 0;
  std::optional<Suspect> withheld{};
};

/// Puts steps to the panel, grades the answers, and keeps the journal and the logbook.
class Examiner {
 public:
  Examiner(Panel& panel, traffic::Grader& grader, Logbook& logbook,
           std::vector<RoutePattern> excluded, Allowance allowance);

  /// The steps up to the next call belong together.
  void begin_trial(Occasion occasion);
  /// The steps from here on only look at what the trial did, so their refusals are one cause.
  void begin_looking() { occasion_ = {.label = occasion_.label, .aspect = "after a write"}; }
  /// Nothing if the step is excluded, lacks a value on some server, or is past the allowance.
  /// `entry` says what it is for the journal. Throws `Outage`.
  std::optional<Result> examine(Entry entry);
  /// Starts fresh servers and a fresh journal.
  void restart();
  void mark_undone(const std::string& variable);
  /// Keeps so many requests for later.
  void hold_back(std::size_t requests) { held_back_ = requests; }
  void taint() { is_tainted_ = true; }

  [[nodiscard]] bool is_excluded(const Step& step) const;
  [[nodiscard]] bool is_tainted() const { return is_tainted_; }
  /// How many requests exploring may still send. It leaves some for confirming, if it must.
  [[nodiscard]] std::size_t requests_left() const;
  [[nodiscard]] bool is_late() const;
  [[nodiscard]] std::size_t sent() const { return panel_.sent(); }
  [[nodiscard]] const Journal& journal() const { return *journal_; }

 private:
  void add_needs(Entry& entry) const;
  void count(const std::string& route, const Answers& answers);
  /// Equal for the differences that are one finding. It is for the last entry of the journal.
  [[nodiscard]] std::string key_of(const traffic::Difference& difference,
                                   const Answers& answers) const;
  void note_differences(traffic::Grade grade, Result& result);

  Panel& panel_;
  traffic::Grader& grader_;
  Logbook& logbook_;
  std::vector<RoutePattern> excluded_;
  Allowance allowance_;
  std::size_t held_back_ = 0;
  std::shared_ptr<Journal> journal_ = std::make_shared<Journal>();
  std::map<std::string, std::size_t> captured_by_;
  std::map<std::string, std::size_t> logged_in_by_;
  std::size_t trial_ = 0;
  Occasion occasion_;
  bool has_diverged_ = false;                           ///< In this trial.
  std::set<std::pair<const Rule*, std::string>> seen_;  ///< In this trial.
  bool is_tainted_ = false;
};

}  // namespace semproof::probing
