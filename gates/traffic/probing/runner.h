#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gates/traffic/probing/examiner.h"

namespace semproof::probing {

/// A step that was made from a seed.
struct Act {
  Step step{};
  std::size_t seed = 0;
  std::string route{};  ///< If it is not the seed's.
};

/// One thing to try. The runner first makes what its acts need.
struct Trial {
  /// Which reads follow a write.
  enum class Reads : std::uint8_t {
    kNone,
    kThing,  ///< Only what it touched.
    kNear,   ///< What it touched, and its list.
    kNearEvenIfRefused,
    kAll,
  };
  Occasion occasion{};
  std::vector<Act> acts{};
  Reads reads = Reads::kNear;
  std::string owner{};        ///< Who makes the things that it needs, if not who usually does.
  bool keeps = false;         ///< Whether what it makes stays, to fill the lists.
  bool tells_access = false;  ///< Whether it is the ordinary request from some identity.
  bool ends_session = false;  ///< Whether a 401 is what it is after, and no reason to log in again.
};

/// Runs trials. It logs in, makes the things that a trial needs, reads what a write touched,
/// deletes it again so that lists stay short, and carries on after an outage where it can.
class Runner {
 public:
  Runner(const traffic::Scenario& scenario, Panel& panel, Examiner& examiner, Logbook& logbook,
         std::uint64_t seed);

  /// The result of the last act; nothing if the trial could not be run to its end.
  std::optional<Result> run(const Trial& trial);
  /// The seed's request, with new text wherever it must be unique.
  Act act_of(std::size_t seed);
  void freshen(Step& step, const std::set<std::string>& names) {
    probing::freshen(step, names, serial_);
  }
  std::uint64_t& serial() { return serial_; }

  /// Logs in as each identity that needs no steps before it. Throws `NotMeasured` if the main one
  /// fails.
  void log_in_all();
  /// `steps` are the seeds to send first if the login is refused, such as the one that signs up.
  void set_prelude(const std::string& identity, std::vector<std::size_t> steps) {
    preludes_[identity] = std::move(steps);
  }
  void set_login_route(const std::string& identity, std::string route) {
    login_routes_[identity] = std::move(route);
  }
  const std::string& login_route(const std::string& identity) { return login_routes_[identity]; }
  /// Has the seed's answer give the variable from now on.
  void define(std::size_t seed, traffic::Capture capture);
  /// The seed whose answer gives the variable, if any.
  [[nodiscard]] std::optional<std::size_t> maker_of(const std::string& variable) const;
  /// A value that the variable has had on the old server; null if it never had one.
  Value example_of(const std::string& variable);
  /// Makes each thing anew before it is next used.
  void forget_things() { owners_.clear(); }
  /// Starts fresh servers if it can and may; says whether it did.
  bool refresh();
  /// The same where fresh servers would only be tidier, which is not worth a slow start.
  bool refresh_if_cheap() { return !panel_.starts_slowly() && refresh(); }

  /// Whether exploring is over, for lack of requests, time or servers.
  [[nodiscard]] bool is_spent() const;
  [[nodiscard]] bool has_given_up() const { return has_given_up_; }
  /// Those that have not failed to log in, the main one first.
  [[nodiscard]] std::vector<std::string> identities() const;

  /// By header, a made-up value for each way in which the identities prove who they are.
  [[nodiscard]] std::map<std::string, std::string> false_credentials() const;

  std::deque<Seed> seeds;

 private:
  std::optional<Result> attempt(const Trial& trial);
  std::optional<Result> send(const Act& act);
  bool log_in(const std::string& name);
  bool provide(const Step& step, const std::string& owner, const std::set<std::string>& given,
               std::size_t depth = 0);
  bool make(std::size_t seed, const std::string& owner, std::size_t depth);
  void dispose(const std::string& variable);
  void read_after(const Act& write, const Trial& trial);
  void tidy_up(const Act& write);
  [[nodiscard]] std::optional<std::size_t> deleter_of(const std::string& variable) const;
  void recover(const Outage& outage);
  void restart();

  const traffic::Scenario& scenario_;
  Panel& panel_;
  Examiner& examiner_;
  Logbook& logbook_;
  std::uint64_t serial_;

  std::map<std::string, std::size_t> makers_;
  std::map<std::string, std::string> owners_;  ///< For each variable whose thing is as it was made.
  std::map<std::string, Value> examples_;
  std::set<std::size_t> broken_makers_;
  std::optional<std::size_t> refused_maker_;   ///< In the current attempt.
  std::map<std::size_t, std::size_t> pauses_;  ///< How many turns a read of a long list sits out.

  std::map<std::string, std::vector<std::size_t>> preludes_;
  std::map<std::string, std::string> login_routes_;
  std::set<std::string> cookies_;  ///< The names of those that logins have set.
  std::set<std::string> logged_in_;
  std::set<std::string> locked_out_;
  std::set<std::pair<std::string, std::string>> unauthorised_;  ///< Routes and identities.

  bool renews_sessions_ = true;
  std::string route_;  ///< Of the request that is under way.
  bool was_anonymous_ = false;
  std::set<std::string> abandoned_;
  std::size_t outages_ = 0;
  std::size_t refreshes_ = 0;
  bool has_given_up_ = false;
};

}  // namespace semproof::probing
