#include "gates/traffic/probing/examiner.h"

#include <fmt/core.h>

#include "gates/traffic/comparison/rules.h"
#include "gates/workspace/clock.h"
#include "validator/base/sequence.h"

namespace semproof::probing {
namespace {

/// What confirming one cause may cost a server that cannot be restarted.
constexpr std::size_t kRequestsPerCause = 40;

std::string refusal_of(const traffic::Exchange& exchange) {
  const std::vector<traffic::CodeSite> codes = error_codes(exchange);
  return std::to_string(exchange.status) + (codes.empty() ? "" : " " + codes.front().code);
}

}  // namespace

Examiner::Examiner(Panel& panel, traffic::Grader& grader, Logbook& logbook,
                   std::vector<RoutePattern> excluded, Allowance allowance)
    : panel_(panel),
      grader_(grader),
      logbook_(logbook),
      excluded_(std::move(excluded)),
      allowance_(allowance) {}

void Examiner::begin_trial(Occasion occasion) {
  occasion_ = std::move(occasion);
  ++trial_;
  has_diverged_ = false;
  seen_.clear();
}

void Examiner::restart() {
  panel_.restart();
  grader_.restart();
  journal_ = std::make_shared<Journal>();
  captured_by_.clear();
  logged_in_by_.clear();
  is_tainted_ = false;
}

void Examiner::mark_undone(const std::string& variable) {
  if (const auto maker = captured_by_.find(variable); maker != captured_by_.end()) {
    (*journal_)[maker->second].undone_at = journal_->size();
  }
}

bool Examiner::is_excluded(const Step& step) const {
  return any_of(excluded_, [&](const RoutePattern& pattern) {
    // Many routers take `/reset/` for `/reset`, and HEAD for GET.
    std::string_view path = step.path;
    path.remove_suffix(path.size() > 1 && path.ends_with('/') ? 1 : 0);
    return pattern.matches(step.method == "HEAD" ? "GET" : step.method, path) ||
           pattern.matches(step.method, step.path);
  });
}

std::size_t Examiner::requests_left() const {
  const std::size_t reserve =
      panel_.can_restart()
          ? 0
          : std::min(allowance_.requests / 2, kRequestsPerCause * logbook_.causes.size());
  return allowance_.requests - std::min(allowance_.requests, panel_.sent() + reserve + held_back_);
}

bool Examiner::is_late() const { return monotonic_seconds() > allowance_.deadline; }

void Examiner::add_needs(Entry& entry) const {
  if (const auto login = logged_in_by_.find(entry.step.identity);
      login != logged_in_by_.end() && !entry.step.logs_in) {
    entry.needs.push_back(login->second);
  }
  for (const std::string& name : variables_in(entry.step)) {
    if (const auto maker = captured_by_.find(name); maker != captured_by_.end()) {
      entry.needs.push_back(maker->second);
    }
  }
}

void Examiner::count(const std::string& route, const Answers& answers) {
  const auto known = logbook_.operations.find(route);
  if (known == logbook_.operations.end()) {
    return;
  }
  Tally& tally = known->second;
  ++tally.requests;
  tally.old_accepted += is_refusal(answers.before) ? 0 : 1;
  tally.new_accepted += is_refusal(answers.after) ? 0 : 1;
  if (tally.refusal.empty() && is_refusal(answers.before)) {
    tally.refusal = refusal_of(answers.before);
  }
}

void Examiner::note_differences(traffic::Grade grade, Result& result) {
  const Entry& entry = journal_->back();
  const bool diverge = result.answers.diverge();
  bool changes_state = diverge;
  logbook_.is_unsteady = logbook_.is_unsteady || grade.unsteady;
  for (traffic::Difference& difference : grade.differences) {
    if (difference.effect == Effect::kUndecided) {
      logbook_.gap({entry.route, traffic::finding_of(difference, {}).message});
      continue;
    }
    changes_state =
        changes_state || difference.effect == Effect::kSemantic || is_about_acceptance(difference);
    // What follows a write that only one build took, or shows its value again, is no news.
    const bool is_echo = !seen_.emplace(difference.rule, difference.what).second &&
                         is_read(entry.step) && !difference.what.empty();
    if (has_diverged_ || is_echo) {
      continue;
    }
    std::string key = cause_of(difference);
    if (traffic::needs_waiver(*difference.rule)) {
      // A waiver for what a viewer may now do must not stretch to a guest.
      const int status = result.answers.before.status;
      key += fmt::format("\n{}\n{}", entry.route,
                         status == 401 || status == 403 ? entry.step.identity : "");
    } else if (diverge || is_about_acceptance(difference)) {
      key += fmt::format("\n{}\n{}", entry.route, occasion_.aspect);
    }
    Suspect suspect{std::move(difference), journal_,    result.entry,
                    occasion_.label,       is_tainted_, diverge && occasion_.is_vague};
    if (diverge && occasion_.withholds_acceptance) {
      if (!result.withheld || is_about_acceptance(suspect.difference)) {
        result.withheld = std::move(suspect);
      }
    } else {
      logbook_.suspect(key, std::move(suspect));
    }
  }
  is_tainted_ = is_tainted_ || (entry.wrote && changes_state);
  has_diverged_ = has_diverged_ || (entry.wrote && diverge);
}

std::optional<Result> Examiner::examine(Entry entry) {
  entry.step = encoded(std::move(entry.step));
  const std::size_t cost = panel_.can_restart() ? 1 : 2;
  if (requests_left() < cost || is_late() || (!entry.step.logs_in && is_excluded(entry.step)) ||
      !panel_.can_ask(entry.step)) {
    return std::nullopt;
  }
  entry.trial = trial_;
  add_needs(entry);
  Result result{panel_.ask(entry.step), journal_->size()};
  const Answers& answers = result.answers;
  entry.was_answered = !is_refusal(answers.before);
  entry.wrote = !is_read(entry.step) && !entry.step.logs_in &&
                !(is_refusal(answers.before) && is_refusal(answers.after));
  for (const traffic::Capture& capture : entry.step.captures) {
    captured_by_[capture.name] = result.entry;
  }
  if (entry.step.logs_in) {
    logged_in_by_[entry.step.identity] = result.entry;
  }
  count(entry.route, answers);
  journal_->push_back(std::move(entry));
  // A lone old server stands in for its own repeat; confirming then asks it a second time.
  const traffic::Exchange* repeat =
      answers.repeat ? &*answers.repeat
                     : (occasion_.expects_repetition ? &answers.before : nullptr);
  note_differences(grader_.grade(answers.before, repeat, answers.after), result);
  return result;
}

}  // namespace semproof::probing
