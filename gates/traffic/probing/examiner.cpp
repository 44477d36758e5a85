#include "gates/traffic/probing/examiner.h"

#include <fmt/core.h>

#include "gates/traffic/comparison/rules.h"
#include "gates/traffic/session/capture.h"
#include "gates/workspace/clock.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::probing {
namespace {

/// What confirming one cause may cost a server that cannot be restarted.
constexpr std::size_t kRequestsPerCause = 40;

std::string refusal_of(const traffic::Exchange& exchange) {
  const std::vector<traffic::CodeSite> codes = error_codes(exchange);
  return std::to_string(exchange.status) + (codes.empty() ? "" : " " + codes.front().code);
}

/// A list's count and its link to the next page change with its rows, and are no news beside them.
bool sums_up_rows(const traffic::Difference& difference) {
  const std::string name = to_lower_ascii(difference.what);
  const bool is_sum = contains(name, "count") || contains(name, "total") || name == "link" ||
                      name.ends_with("more") || traffic::is_cursor_name(difference.what);
  return is_sum && difference.level != Level::kMajor && !contains(difference.pointer, "*") &&
         (difference.rule == &traffic::kAnswerValue || difference.rule == &traffic::kHeaderChanged);
}

/// Each would cost starts of the servers, and be a second finding for one change.
void drop_companions(std::vector<traffic::Difference>& differences) {
  if (any_of(differences, is_about_rows)) {
    std::erase_if(differences, sums_up_rows);
  }
  if (any_of(differences,
             [](const auto& each) { return each.rule == &traffic::kRefusalChanged; })) {
    std::erase_if(differences,
                  [](const auto& each) { return each.rule == &traffic::kMessageReworded; });
  }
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

std::string Examiner::key_of(const traffic::Difference& difference, const Answers& answers) const {
  const Entry& entry = journal_->back();
  if (difference.rule == &traffic::kDeletedReadable && answers.diverge()) {
    // One lookup serves every route below a thing. A waiver for reading must not stretch to
    // writing.
    const std::string_view path = std::string_view(entry.route).substr(entry.route.find(' ') + 1);
    return fmt::format("{}\n{}\n{}", difference.rule->id, path.substr(0, path.rfind('}')),
                       is_read(entry.step) ? "read" : "write");
  }
  const std::string cause = cause_of(difference);
  if (traffic::needs_waiver(*difference.rule)) {
    // A waiver for what a viewer may now do must not stretch to a guest.
    const int status = answers.before.status;
    return fmt::format("{}\n{}\n{}", cause, entry.route,
                       status == 401 || status == 403 ? entry.step.identity : "");
  }
  if (occasion_.is_general && difference.rule == &traffic::kNowRefused && answers.diverge()) {
    return fmt::format("{} {}\n{}", difference.rule->id, difference.after, occasion_.aspect);
  }
  if (answers.diverge() || is_about_acceptance(difference)) {
    return fmt::format("{}\n{}\n{}", cause, entry.route, occasion_.aspect);
  }
  // Rows that a search loses and rows that a later page loses are two changes.
  const bool is_by_query = is_about_rows(difference) && !is_tainted_ && !entry.step.query.empty();
  return is_by_query ? cause + "\n" + join(parameters_of(entry.step), " ") : cause;
}

void Examiner::note_differences(traffic::Grade grade, Result& result) {
  const Entry& entry = journal_->back();
  const bool diverge = result.answers.diverge();
  bool changes_state = diverge;
  logbook_.is_unsteady = logbook_.is_unsteady || grade.unsteady;
  drop_companions(grade.differences);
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
    const std::string key = key_of(difference, result.answers);
    const bool is_vague = diverge && occasion_.is_vague && !traffic::needs_waiver(*difference.rule);
    Suspect suspect{.difference = std::move(difference),
                    .journal = journal_,
                    .entry = result.entry,
                    .trial = occasion_.label,
                    .is_tainted = is_tainted_,
                    .is_vague = is_vague,
                    .is_ordinary = occasion_.aspect.empty() && !occasion_.withholds_acceptance};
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
  entry.is_disputed = answers.diverge();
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
