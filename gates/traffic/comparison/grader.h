#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gates/config/config.h"
#include "gates/traffic/comparison/conformance.h"
#include "gates/traffic/comparison/difference.h"
#include "ledgers/traffic/exchange.h"
#include "validator/finding/finding.h"

namespace semproof::traffic {

struct GradingOptions {
  /// An answer that kept to this description, and no longer does, breaks. May be null.
  Conformance* description = nullptr;
  bool strict = false;  ///< Whether any other value breaks too.
  /// Whether a value that varies in one answer is still compared in its route's other answers.
  bool values_vary_by_request = false;
};

/// What one request showed.
struct Grade {
  /// Without the noise. One whose effect is `kUndecided` says what could not be compared.
  std::vector<Difference> differences;
  /// Whether the old build's two answers differ in outcome or shape. The differences are still
  /// listed, and need confirming.
  bool unsteady = false;
};

/// Grades the answers of two builds to a series of requests, one request at a time.
///
/// Show it every request in the order in which they were sent, those that only log in or prepare
/// too: it learns from them which id stands for which, who made a thing, what was deleted and which
/// write was sent before. It keeps no reference to an exchange, and the cost of a request does not
/// grow with the number of earlier ones.
///
/// The exchanges must have their secrets redacted, and should have `identity` and `sent_at`.
class Grader {
 public:
  explicit Grader(const Config& config, GradingOptions options = {});
  Grader(const Grader&) = delete;
  Grader& operator=(const Grader&) = delete;
  ~Grader();

  /// For whole recordings, before the first `grade`: learns the ids and numbers of later answers.
  void foresee(const std::vector<Exchange>& before, const std::vector<Exchange>& repeat,
               const std::vector<Exchange>& after);

  /// `repeat` is the old build's answer in a second run, or null. What differs between it and
  /// `before` is noise. Only with it can the order of rows, a row that is gone or a repeated write
  /// be a break.
  Grade grade(const Exchange& before, const Exchange* repeat, const Exchange& after);

  /// Whether any repeat has since shown this to be noise. Two runs list two unsorted rows alike
  /// half of the time, so ask again before reporting.
  [[nodiscard]] bool is_noise(const Difference& difference) const;
  /// Counts one that was dropped for that reason, for `noise`.
  void count_noise(const Difference& difference);

  /// For fresh servers: forgets the ids and the requests, and keeps what was learned about noise.
  void restart();

  /// How often each kind of noise was met, for the report's notes.
  [[nodiscard]] std::map<std::string, std::size_t> noise() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Equal for differences that have one cause, in any run and whatever the ids and values: the rule,
/// the level, and the field, header or outcome. It holds the route only for changed values, rows
/// and access, which belong to a route; join it with `route` to tell the others apart by route too.
std::string cause_of(const Difference& difference);

/// One difference as a finding, with its effect, level, `before`, `after` and `body_pointer`. The
/// message names the pointer and both values, and no request. Its identity is the cause.
Finding finding_of(const Difference& difference, Location where);

}  // namespace semproof::traffic
