#include "gates/traffic/session/player.h"

#include <fmt/core.h>

#include "gates/report/render.h"
#include "gates/traffic/session/client.h"
#include "gates/traffic/session/server.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/document/writer.h"

namespace semproof::traffic {
namespace {

constexpr double kRequestSeconds = 30;

class Player {
 public:
  Player(const Scenario& scenario, const Setting& setting)
      : scenario_(scenario),
        setting_(setting),
        steps_(steps_with_logins(scenario)),
        client_(scenario, Client::Connections::kOnePerRequest,
                setting.time_limit_seconds.value_or(
                    scenario.time_limit_seconds.value_or(kRequestSeconds))) {}

  Recorded play() {
    reach_server();
    for (const Step& step : steps_) {
      perform(step);
    }
    server_.reset();
    redact_all(exchanges_, client_.variables().secrets());
    Section table{
        .title = "Requests", .columns = {"step", "request", "status"}, .verbose_only = true};
    table.rows = mapped(exchanges_, [](const Exchange& each) {
      return std::vector{each.step, each.method + " " + each.target, std::to_string(each.status)};
    });
    return {write_har(exchanges_, circumstances_, version()), std::move(table)};
  }

 private:
  void reach_server() {
    const std::optional<Server>& server = scenario_.server;
    if (!setting_.url && !server) {
      throw InputError({}, "there is no server to ask",
                       "pass --url, or give the scenario a `server`");
    }
    const bool starts = server && !(setting_.url && server->skipped_with_url);
    if (starts && setting_.no_exec) {
      throw NotMeasured(server->location, "the scenario starts a server, and --no-exec forbids it");
    }
    client_.aim_at(setting_.url ? *setting_.url
                                : url_at(*server, free_port(), client_.variables()));
    if (starts) {
      server_.emplace(*server, client_.url(), setting_.folder, client_.variables());
      server_->await_ready();
    }
  }

  void perform(const Step& step) {
    if (setting_.progress) {
      setting_.progress(fmt::format("[{}/{}] {}", exchanges_.size() + 1, steps_.size(), step.name));
    }
    Reply reply = client_.send(step);
    if (reply.failure != HttpResponse::Failure::kNone || InterruptGuard::interrupted()) {
      throw NotMeasured(step.location,
                        fmt::format("the step {} got no answer: {}", quote(step.name), reply.cause),
                        server_ ? server_->log_tail() : "");
    }
    // A replay goes on with the value that was recorded.
    if (!reply.missed.empty() && !scenario_.is_replay) {
      const Capture& capture = reply.missed.front();
      throw InputError(
          step.location,
          fmt::format("the variable `{}` is unbound: the answer to {} has status {}, and no {}",
                      capture.name, quote(step.name), reply.exchange.status, capture.source));
    }
    circumstances_.push_back(std::move(reply.circumstances));
    exchanges_.push_back(std::move(reply.exchange));
  }

  const Scenario& scenario_;
  const Setting& setting_;
  std::vector<Step> steps_;
  Client client_;
  std::optional<RunningServer> server_;
  std::vector<Exchange> exchanges_;
  std::vector<Circumstances> circumstances_;
};

}  // namespace

Recorded play(const Scenario& scenario, const Setting& setting) {
  require_bindable(scenario);
  // The player's server is stopped by its destructor before a signal ends the program.
  std::optional<InterruptGuard> guard;
  if (scenario.server) {
    guard.emplace();
  }
  return Player(scenario, setting).play();
}

}  // namespace semproof::traffic
