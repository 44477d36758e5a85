// How the runner gets its sessions and its servers, and gets them back.

#include <fmt/core.h>

#include "gates/traffic/probing/runner.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::probing {
namespace {

/// A hang counts twice, since it is slow to meet.
constexpr std::size_t kMaxOutages = 4;
constexpr std::size_t kMaxRefreshes = 12;
constexpr std::size_t kMaxSlowRefreshes = 1;

}  // namespace

bool Runner::log_in(const std::string& name) {
  const auto* identity =
      first_of(scenario_.identities, [&](const auto& each) { return each.name == name; });
  if (identity == nullptr || !identity->login || locked_out_.contains(name) ||
      !logged_in_.insert(name).second) {
    return !locked_out_.contains(name);
  }
  Entry login{*identity->login, login_routes_[name]};
  route_ = login.route;
  was_anonymous_ = false;
  std::optional<Result> result =
      provide(login.step, "", {}) ? examiner_.examine(login) : std::nullopt;
  if ((!result || !result->answers.old_accepts) && !preludes_[name].empty()) {
    for (const std::size_t seed : preludes_[name]) {
      if (const auto sent =
              provide(seeds[seed].step, "", {}) ? send({seeds[seed].step, seed}) : std::nullopt) {
        login.needs.push_back(sent->entry);
      }
    }
    result = examiner_.examine(login);
  }
  if (!result) {
    logged_in_.erase(name);
    return false;
  }
  const Answers& answers = result->answers;
  if (answers.old_accepts && answers.new_accepts && answers.captured) {
    for (const auto& [header, value] : answers.before.headers) {
      if (header == "set-cookie") {
        cookies_.insert(value.substr(0, value.find('=')));
      }
    }
    return true;
  }
  logged_in_.erase(name);
  const std::string why = answers.old_accepts && answers.new_accepts
                              ? "its answer lacks what the step captures"
                              : fmt::format("the old build answered {}, and the new one {}",
                                            answers.before.status, answers.after.status);
  throw Outage(Outage::Kind::kLoginRefused,
               fmt::format("the login of {} failed: {}", ticked(name), why),
               "check its credentials, and the pointer of its `login`");
}

std::map<std::string, std::string> Runner::false_credentials() const {
  const std::string made_up = "probe-made-this-up";
  std::map<std::string, std::string> credentials{{"authorization", "Bearer " + made_up}};
  if (!cookies_.empty()) {
    credentials["cookie"] =
        join(mapped(cookies_, [&](const std::string& name) { return name + "=" + made_up; }), "; ");
  }
  for (const traffic::Identity& identity : scenario_.identities) {
    for (const auto& [header, value] : identity.headers) {
      credentials.try_emplace(to_lower_ascii(header), made_up);
    }
  }
  return credentials;
}

void Runner::log_in_all() {
  examiner_.begin_trial({"the login"});
  for (const traffic::Identity& identity : scenario_.identities) {
    try {
      if (preludes_[identity.name].empty()) {
        log_in(identity.name);
      }
    } catch (const Outage& outage) {
      if (&identity == &scenario_.identities.front()) {
        throw NotMeasured(identity.login->location, outage.cause(), outage.remedy());
      }
      locked_out_.insert(identity.name);
      logbook_.gap({"", outage.cause(), outage.remedy()});
    }
  }
}

void Runner::restart() {
  try {
    examiner_.restart();
  } catch (const Outage& outage) {
    has_given_up_ = true;
    logbook_.gap({"",
                  fmt::format("the probe stopped after {}, because {}",
                              counted(panel_.sent(), "request"), outage.cause()),
                  outage.remedy()});
  }
  owners_.clear();
  logged_in_.clear();
  pauses_.clear();
}

bool Runner::refresh() {
  // The allowance grows with the run, so that each long stretch of it starts from short lists.
  const std::size_t allowed =
      panel_.starts_slowly() ? kMaxSlowRefreshes : kMaxRefreshes + (panel_.sent() / 500);
  if (!panel_.can_restart() || is_spent() || refreshes_ >= allowed) {
    return false;
  }
  ++refreshes_;
  restart();
  return !has_given_up_;
}

void Runner::recover(const Outage& outage) {
  using Kind = Outage::Kind;
  owners_.clear();
  if (outage.kind == Kind::kDroppedByAll) {
    logbook_.notes.insert(
        "both builds close the connection without an answer to some requests of " + route_);
    return;
  }
  const bool is_login =
      any_of(login_routes_, [&](const auto& each) { return each.second == route_; });
  if (outage.kind == Kind::kLoginRefused && panel_.can_restart() && outages_ < kMaxOutages) {
    // It worked at the start, so some trial has changed a password or deleted an account.
    const Journal& journal = examiner_.journal();
    const auto culprit = std::find_if(journal.rbegin(), journal.rend(),
                                      [](const Entry& each) { return each.wrote; });
    if (culprit != journal.rend()) {
      abandoned_.insert(culprit->route);
      logbook_.notes.insert(culprit->route +
                            " was left alone after it seemed to lock an identity out");
      ++outages_;
      restart();
      return;
    }
  }
  if (outage.kind == Kind::kThrottled && is_login && !logged_in_.empty() && was_anonymous_) {
    logbook_.notes.insert(route_ +
                          " limits how often it is asked, so not every wrong login was tried");
    abandoned_.insert(route_);
    return;
  }
  logbook_.gap({route_, outage.cause(), outage.remedy()});
  examiner_.taint();
  if (outage.kind == Kind::kDropped) {
    return;
  }
  if (!is_login) {
    abandoned_.insert(route_);
  }
  outages_ += outage.kind == Kind::kHung ? 2 : 1;
  const bool is_lost =
      outage.kind == Kind::kLoginRefused || (outage.kind == Kind::kDied && !panel_.can_restart());
  has_given_up_ = is_lost || outages_ >= kMaxOutages;
  if (has_given_up_) {
    logbook_.gap({"", fmt::format("the probe stopped after {}, because {}",
                                  counted(panel_.sent(), "request"), outage.cause())});
  } else if (panel_.can_restart()) {
    restart();
  }
}

}  // namespace semproof::probing
