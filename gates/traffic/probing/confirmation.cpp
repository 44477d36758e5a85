// A witness starts as the step that showed the difference, with its login and the steps that gave
// its variables. If fresh servers agree on that, it gains in turn the writes to the same thing, a
// few rows of the same list, and all writes so far; and then loses again each step that it can.
//
// Two servers of one build list two unsorted rows alike half of the time. So a witness whose
// difference depends on data has to show it on several more sets of fresh servers.

#include "gates/traffic/probing/confirmation.h"

#include <fmt/core.h>

#include "gates/traffic/comparison/rules.h"
#include "gates/traffic/probing/contexts.h"
#include "gates/workspace/clock.h"
#include "ledgers/traffic/identifiers.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::probing {
namespace {

using traffic::Difference;

/// Each costs starts of the servers if those before it are not confirmed.
constexpr std::size_t kSuspectsWithWrites = 3;
constexpr std::size_t kShortContext = 6;
constexpr std::size_t kShrinkingPlays = 16;
constexpr std::size_t kShrinkingPlaysIfSlow = 2;
constexpr std::size_t kRoundsAgainstChance = 5;
constexpr std::size_t kRowsThatShowAnOrder = 4;

/// What the last step of a witness showed.
struct Showing {
  std::vector<Difference> differences;
  Answers answers;
};

/// Confirming has run out of time or of requests.
struct Exhausted {};

/// Whether some member other than an id rises or falls through the rows.
bool shows_an_order(std::span<const Value> rows) {
  return rows.size() >= kRowsThatShowAnOrder &&
         any_of(rows.front().members(), [&](const Member& member) {
           const auto is_before = [&](const Value& left, const Value& right) {
             const Value& one = left[member.key];
             const Value& other = right[member.key];
             return one.is_number() && other.is_number() ? one.as_number() < other.as_number()
                                                         : one.as_string() < other.as_string();
           };
           const bool is_random_id =
               traffic::is_identifier_name(member.key) && member.value.as_string().size() >= 8;
           return !is_random_id && std::is_sorted(rows.begin(), rows.end(), is_before) !=
                                       std::is_sorted(rows.rbegin(), rows.rend(), is_before);
         });
}

/// A refusal that random values ran into is no news beside the limit or the member that explains
/// it, nor one of a variation beside that of the ordinary request. Nor are the rows of
/// `?sort=a&page=2`, if those of `?page=2` differ in the same way.
bool is_explained(const Suspect& suspect, const std::vector<Confirmed>& confirmed) {
  const std::vector<std::string> parameters = parameters_of(suspect.last().step);
  return any_of(confirmed, [&](const Confirmed& other) {
    const Entry& theirs = other.suspect->last();
    const bool is_same = cause_of(other.difference) == cause_of(suspect.difference);
    if (suspect.is_vague) {
      return is_same && other.cause->routes.contains(suspect.last().route);
    }
    if (is_about_acceptance(suspect.difference)) {
      return is_same && other.suspect->is_ordinary && theirs.route == suspect.last().route &&
             !suspect.limit;
    }
    if (!is_about_rows(suspect.difference) || !is_about_rows(other.difference) ||
        traffic::needs_waiver(*suspect.difference.rule) || theirs.route != suspect.last().route ||
        (!is_same && suspect.difference.level == Level::kMajor)) {
      return false;
    }
    return suspect.is_tainted || all_of(theirs.step.query, [&](const auto& each) {
             return holds(parameters, each.first);
           });
  });
}

class Confirmer {
 public:
  Confirmer(Panel& panel, traffic::Grader& grader, Logbook& logbook, Allowance allowance,
            const Options& options)
      : panel_(panel),
        grader_(grader),
        logbook_(logbook),
        allowance_(allowance),
        options_(options) {}

  std::vector<Confirmed> run() {
    std::vector<const Cause*> causes =
        mapped(logbook_.causes, [](const Cause& each) { return &each; });
    // Witnesses without a write can share their servers; and breaks are the first to get time.
    std::stable_sort(causes.begin(), causes.end(), [](const Cause* left, const Cause* right) {
      const auto order = [](const Cause* cause) {
        const Suspect& first = cause->suspects.front();
        // What may be explained comes after what may explain it.
        const std::size_t parameters =
            is_about_rows(first.difference) ? 1 + first.last().step.query.size() : 0;
        return std::tuple(first.is_vague, parameters > 0 && first.is_tainted, parameters,
                          writes(*first.journal, with_needs(*first.journal, {first.entry})),
                          !first.is_ordinary, first.is_tainted,
                          first.difference.level != Level::kMajor);
      };
      return order(left) < order(right);
    });
    std::vector<Confirmed> confirmed;
    std::size_t count = 0;
    for (const Cause* cause : causes) {
      if (is_explained(cause->suspects.front(), confirmed)) {
        continue;
      }
      if (options_.progress) {
        options_.progress(fmt::format("[{}/{}] confirming {} in {}", ++count, causes.size(),
                                      cause->suspects.front().difference.rule->id,
                                      cause->suspects.front().last().route));
      }
      guarded(*cause, [&] {
        for (const bool is_lenient : {false, true}) {
          is_lenient_ = is_lenient;
          if (std::optional<Confirmed> found = try_cause(*cause)) {
            confirmed.push_back(*std::move(found));
            break;
          }
        }
      });
    }
    for (std::size_t round = 0; round < (panel_.starts_slowly() ? 1 : kRoundsAgainstChance);
         ++round) {
      plays_.clear();
      has_round_begun_ = false;
      is_lenient_ = true;
      is_fresh_ = false;
      std::erase_if(confirmed, [&](const Confirmed& each) { return !holds_again(each, round); });
    }
    std::erase_if(confirmed,
                  [&](const Confirmed& each) { return grader_.is_noise(each.difference); });
    return confirmed;
  }

 private:
  static bool writes(const Journal& journal, const Entries& entries) {
    return any_of(entries, [&](std::size_t each) { return journal[each].wrote; });
  }

  /// Says whether the work was done. If not, the cause is not measured.
  template <typename Work>
  bool guarded(const Cause& cause, Work work) {
    const Suspect& first = cause.suspects.front();
    const auto give_up = [&](const std::string& why, const std::string& remedy) {
      logbook_.gap({first.last().route,
                    fmt::format("a difference was seen and not confirmed, because {}: {}", why,
                                finding_of(first.difference, {}).message),
                    remedy});
      is_fresh_ = false;
      return false;
    };
    try {
      work();
      return true;
    } catch (const Exhausted&) {
      return give_up("the time or the requests ran out", "raise --time-limit or --requests");
    } catch (const NotMeasured& error) {
      if (InterruptGuard::interrupted()) {
        throw;
      }
      return give_up(error.cause(), error.remedy());
    }
  }

  bool holds_again(const Confirmed& confirmed, std::size_t round) {
    const bool needs_more = depends_on_data(confirmed.difference) || logbook_.is_unsteady;
    if (!needs_more || (!panel_.can_restart() && round > 0)) {
      return true;
    }
    bool holds = false;
    return guarded(*confirmed.cause,
                   [&] {
                     const Suspect& suspect = *confirmed.suspect;
                     // One set of servers does for a whole round, unless an earlier witness gets in
                     // the way.
                     const bool shares =
                         std::exchange(has_round_begun_, true) && panel_.can_restart();
                     if (shares && !plays_.contains({suspect.journal.get(), confirmed.entries})) {
                       require_allowance(confirmed.entries);
                       is_fresh_ = false;
                       holds = find_in(grade(ask_all(*suspect.journal, confirmed.entries), {},
                                             *suspect.journal, confirmed.entries),
                                       suspect) != nullptr;
                     }
                     holds = holds || find_in(play(suspect, confirmed.entries), suspect) != nullptr;
                   }) &&
           holds;
  }

  /// Servers that stay as they are may differ in their data for good.
  bool can_be_judged(const Suspect& suspect) {
    if (panel_.can_restart() || !suspect.is_tainted || !depends_on_data(suspect.difference) ||
        !is_read(suspect.last().step)) {
      return true;
    }
    logbook_.notes.insert(
        "once the two servers had treated a write differently, other values in their reads were "
        "put down to that");
    return false;
  }

  /// Nothing if shrinking has meanwhile shown the difference to be noise.
  std::optional<Confirmed> confirmed_by(const Cause& cause, const Suspect& suspect,
                                        const Entries& context) {
    const Entries entries = witness_of(suspect, context);
    const Showing& showing = play(suspect, entries);
    const Difference* difference = find_in(showing, suspect);
    if (difference == nullptr) {
      return std::nullopt;
    }
    return Confirmed{&cause, &suspect, entries, *difference, showing.answers};
  }

  std::optional<Confirmed> try_cause(const Cause& cause) {
    // What the servers start with may show it, and asking that costs no start of them.
    for (const Suspect& suspect : cause.suspects) {
      if (panel_.can_restart() && !grader_.is_noise(suspect.difference) &&
          !writes(*suspect.journal, witness_of(suspect, {})) && shows(suspect, {})) {
        return confirmed_by(cause, suspect, {});
      }
    }
    // One suspect may show with a few steps where another needs a whole page of rows.
    for (const bool is_long : {false, true}) {
      if (std::optional<Confirmed> found = try_contexts(cause, is_long)) {
        return found;
      }
    }
    return std::nullopt;
  }

  std::optional<Confirmed> try_contexts(const Cause& cause, bool is_long) {
    for (const Suspect& suspect :
         std::span(cause.suspects).first(std::min(cause.suspects.size(), kSuspectsWithWrites))) {
      if (grader_.is_noise(suspect.difference) || !can_be_judged(suspect)) {
        continue;
      }
      std::vector<Entries> contexts = contexts_of(suspect);
      contexts.resize(panel_.can_restart() ? contexts.size() : 1);
      for (Entries& context : contexts) {
        if ((context.size() > kShortContext) == is_long && shows(suspect, context)) {
          shrink(suspect, context);
          return confirmed_by(cause, suspect, context);
        }
      }
      if (panel_.starts_slowly() && suspect.is_tainted) {
        break;
      }
    }
    return std::nullopt;
  }

  static Entries witness_of(const Suspect& suspect, Entries context) {
    context.push_back(suspect.entry);
    return with_needs(*suspect.journal, std::move(context));
  }

  const Difference* find_in(const Showing& showing, const Suspect& suspect) const {
    const std::string wanted = cause_of(suspect.difference);
    const Difference* same = first_of(showing.differences, [&](const Difference& each) {
      return cause_of(each) == wanted && !grader_.is_noise(each);
    });
    // That a thing was another's or deleted may take more history to tell than a witness has. It is
    // then enough that the new build answers where the old one refuses.
    const bool is_opened = is_lenient_ && traffic::needs_waiver(*suspect.difference.rule) &&
                           !showing.differences.empty() && !showing.answers.old_accepts &&
                           showing.answers.new_accepts;
    return same == nullptr && is_opened ? &suspect.difference : same;
  }

  bool shows(const Suspect& suspect, const Entries& context) {
    return find_in(play(suspect, witness_of(suspect, context)), suspect) != nullptr;
  }

  /// Drops ever smaller runs of steps, as long as the difference stays.
  void shrink(const Suspect& suspect, Entries& context) {
    std::size_t plays = !panel_.can_restart()
                            ? 0
                            : (panel_.starts_slowly() ? kShrinkingPlaysIfSlow : kShrinkingPlays);
    for (std::size_t length = context.size(); length > 0;
         length = length == 1 ? 0 : (length + 1) / 2) {
      for (std::size_t start = 0; start < context.size() && plays > 0; --plays) {
        Entries rest = context;
        rest.erase(
            rest.begin() + static_cast<std::ptrdiff_t>(start),
            rest.begin() + static_cast<std::ptrdiff_t>(std::min(start + length, rest.size())));
        if (shows(suspect, rest)) {
          context = std::move(rest);
        } else {
          start += length;
        }
      }
    }
  }

  void require_allowance(const Entries& entries) const {
    const bool lacks_requests =
        !panel_.can_restart() && panel_.sent() + (4 * entries.size()) > allowance_.requests;
    if (monotonic_seconds() > allowance_.deadline || lacks_requests) {
      throw Exhausted();
    }
  }

  const Showing& play(const Suspect& suspect, const Entries& entries) {
    const std::pair key(suspect.journal.get(), entries);
    if (const auto known = plays_.find(key); known != plays_.end()) {
      return known->second;
    }
    require_allowance(entries);
    const Journal& journal = *suspect.journal;
    if (!panel_.can_restart()) {
      const std::vector<Answers> first = ask_all(journal, entries);
      return plays_[key] = grade(ask_all(journal, entries), first, journal, entries);
    }
    if (!is_fresh_ || !panel_.is_pristine()) {
      panel_.restart();
      grader_.restart();
    }
    // A refused write may have left something behind, and a later step would be there to show it.
    is_fresh_ = std::all_of(entries.begin(), entries.end() - 1, [&](std::size_t each) {
      return is_read(journal[each].step) || journal[each].step.logs_in;
    });
    return plays_[key] = grade(ask_all(journal, entries), {}, journal, entries);
  }

  /// Stops at a step that lacks a value.
  std::vector<Answers> ask_all(const Journal& journal, const Entries& entries) {
    std::vector<Answers> answers;
    salt_ += 1009;
    for (const std::size_t index : entries) {
      Step step = journal[index].step;
      if (!panel_.can_restart()) {
        // These servers have had the step before. Equal texts must stay equal, and others apart.
        std::uint64_t serial = salt_ + (signature_of(step) % 1000);
        freshen(step, journal[index].unique, serial);
      }
      if (!panel_.can_ask(step)) {
        break;
      }
      answers.push_back(panel_.ask(step));
    }
    return answers;
  }

  /// `earlier` are the answers of a first round on the same servers, which stand in for a repeat.
  Showing grade(std::vector<Answers> answers, const std::vector<Answers>& earlier,
                const Journal& journal, const Entries& entries) {
    Showing showing;
    std::set<std::pair<const Rule*, std::string>> written;
    for (std::size_t index = 0; index < answers.size(); ++index) {
      const Answers& each = answers[index];
      const Entry& entry = journal[entries[index]];
      const traffic::Exchange* repeat = each.repeat ? &*each.repeat : nullptr;
      repeat = repeat == nullptr && index < earlier.size() && !is_read(entry.step)
                   ? &earlier[index].before
                   : repeat;
      traffic::Grade grade = grader_.grade(each.before, repeat, each.after);
      if (index + 1 == entries.size() &&
          (!each.repeat || each.repeat->status == each.before.status)) {
        showing.differences = std::move(grade.differences);
      } else if (each.diverge() && !is_read(entry.step)) {
        return {};  // Then that write is the cause, and has its own finding.
      }
      for (const Difference& difference : entry.wrote&& index + 1 < entries.size()
                                              ? grade.differences
                                              : std::vector<Difference>()) {
        written.emplace(difference.rule, difference.what);
      }
    }
    if (showing.differences.empty()) {
      return showing;
    }
    showing.answers = std::move(answers.back());
    std::erase_if(showing.differences, [&](const Difference& each) {
      const bool is_echo = each.effect == Effect::kSemantic && !each.what.empty() &&
                           written.contains({each.rule, each.what});
      return is_echo || may_be_unsorted_rows(each, showing.answers);
    });
    return showing;
  }

  /// A lone old server repeats its own order of rows, even one that comes from its random ids.
  bool may_be_unsorted_rows(const Difference& difference, const Answers& answers) {
    const std::span<const Value> before = rows_of(answers.before.response.json);
    const bool is_about_rows =
        difference.rule != &traffic::kHeaderChanged && depends_on_data(difference) &&
        answers.before.method == "GET" &&
        (!answers.before.response.is_json() || contains(difference.pointer, "*") ||
         contains(difference.rule->id, "row"));
    if (panel_.can_restart() || !is_about_rows ||
        before.size() != rows_of(answers.after.response.json).size() || shows_an_order(before)) {
      return false;
    }
    logbook_.notes.insert(
        "the rows of " + difference.route +
        " differ, but they show no order, and one old server cannot tell that from chance");
    return true;
  }

  Panel& panel_;
  traffic::Grader& grader_;
  Logbook& logbook_;
  Allowance allowance_;
  const Options& options_;
  std::map<std::pair<const Journal*, Entries>, Showing> plays_;
  bool is_fresh_ = false;
  bool is_lenient_ = false;
  bool has_round_begun_ = false;
  std::uint64_t salt_ = 200'000;
};

}  // namespace

std::vector<Confirmed> confirm(Panel& panel, traffic::Grader& grader, Logbook& logbook,
                               Allowance allowance, const Options& options) {
  return Confirmer(panel, grader, logbook, allowance, options).run();
}

}  // namespace semproof::probing
