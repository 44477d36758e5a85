#include "gates/traffic/probing/panel.h"

#include <fmt/core.h>

#include <set>

#include "gates/traffic/probing/hosts.h"
#include "gates/workspace/clock.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::probing {
namespace {

using traffic::Exchange;
using traffic::Reply;
using traffic::Step;
using Failure = HttpResponse::Failure;

constexpr std::size_t kOld = 0;
constexpr std::size_t kNew = 1;

constexpr double kRequestSeconds = 20;
constexpr double kSlowStartSeconds = 5;
/// How long a run waits, in all, where a server says `Retry-After`.
constexpr double kMaxWaitSeconds = 6;
constexpr int kTooManyRequests = 429;

std::string_view name_of(std::size_t lane) {
  return lane == kNew ? "the new build" : "the old build";
}

/// A batch that refuses one of its rows has not accepted the request.
bool accepts(const Exchange& exchange) {
  return !is_refusal(exchange) &&
         !any_of(error_codes(exchange), [](const auto& site) { return site.of_row; });
}

}  // namespace

bool is_read(const Step& step) {
  return step.method == "GET" || step.method == "HEAD" || step.method == "OPTIONS";
}

std::span<const Value> rows_of(const Value& answer) {
  std::span<const Value> longest = answer.items();
  for (const Member& member : answer.members()) {
    if (const std::span<const Value> rows = rows_of(member.value); rows.size() > longest.size()) {
      longest = rows;
    }
  }
  return longest;
}

Panel::Panel(const traffic::Scenario& scenario, const Build& before, const Build& after,
             const Options& options)
    : scenario_(scenario), options_(options) {
  lanes_.push_back({&before});
  lanes_.push_back({&after});
  if (before.url.empty() && after.url.empty()) {
    lanes_.push_back({&before});
  }
  aim();
  for (const Lane& lane : lanes_) {
    if (lane.build->url.empty() && options.no_exec) {
      throw NotMeasured(lane.build->server->location,
                        "the scenario starts a server, and --no-exec forbids it");
    }
  }
  if (options.progress && (before.url.empty() || after.url.empty())) {
    options.progress("starting the servers");
  }
  start();
}

void Panel::aim() {
  std::set<int> ports;
  std::set<std::string> urls;
  for (Lane& lane : lanes_) {
    lane.client =
        std::make_unique<traffic::Client>(scenario_, traffic::Client::Connections::kReused,
                                          scenario_.time_limit_seconds.value_or(kRequestSeconds));
    lane.known_secrets = 0;
    std::string url = lane.build->url;
    if (url.empty()) {
      int port = traffic::free_port();
      while (!ports.insert(port).second) {
        port = traffic::free_port();
      }
      url = url_at(*lane.build->server, port, lane.client->variables());
    }
    require_allowed_host(url, options_.allowed_hosts);
    if (!urls.insert(url).second && lane.build->url.empty()) {
      throw InputError(lane.build->server->location,
                       "`probe` runs the servers side by side, and each would listen at " + url,
                       "let the server take $PORT, and write {{port}} in its `url`");
    }
    lane.client->aim_at(url);
  }
}

void Panel::start() {
  const double begin = monotonic_seconds();
  std::size_t index = 0;
  try {
    for (Lane& lane : lanes_) {
      if (lane.build->url.empty()) {
        traffic::Preparation& preparation = preparations_.at(index == kNew ? kNew : kOld);
        lane.server = std::make_unique<traffic::RunningServer>(
            *lane.build->server, lane.client->url(), lane.build->folder, lane.client->variables(),
            preparation);
        // A `prepare` that only builds is run once; one that fills a database, for each server.
        preparation = lane.server->was_given_state() ? traffic::Preparation::kRun
                                                     : traffic::Preparation::kSkip;
      }
      ++index;
    }
    for (index = 0; index < lanes_.size(); ++index) {
      if (lanes_[index].server) {
        lanes_[index].server->await_ready();
      }
    }
  } catch (const NotMeasured& error) {
    throw NotMeasured(error.location(), fmt::format("on {}, {}", name_of(index), error.cause()),
                      error.remedy());
  }
  secrets_ = {};
  is_pristine_ = true;
  start_seconds_ = monotonic_seconds() - begin;
  ++starts_;
}

void Panel::stop() {
  for (Lane& lane : lanes_) {
    // A server that shuts down gracefully waits for its open connections.
    lane.client->hang_up();
    lane.server.reset();
  }
}

void Panel::restart() {
  // They did start before. Another program may have taken a port between its choice and its use.
  for (int tries = starts_slowly() ? 1 : 2; !failure_; --tries) {
    try {
      stop();
      aim();
      start();
      return;
    } catch (const NotMeasured& error) {
      if (InterruptGuard::interrupted()) {
        throw;
      }
      if (tries == 1) {
        failure_.emplace(Outage::Kind::kDown, error.cause(), error.remedy());
      }
    }
  }
  throw Outage(*failure_);
}

bool Panel::starts_slowly() const { return start_seconds_ > kSlowStartSeconds; }

const Value* Panel::value_of(const std::string& variable) {
  return lanes_[kOld].client->variables().find(variable);
}

bool Panel::can_ask(const Step& step) {
  const std::vector<std::string> names = variables_in(step);
  return all_of(lanes_,
                [&](const Lane& lane) { return lane.client->has_values(names, step.identity); });
}

Reply Panel::send(std::size_t lane, const Step& step) {
  while (true) {
    sent_ += lane == kOld ? 1 : 0;
    Reply reply = lanes_[lane].client->send(step);
    if (InterruptGuard::interrupted()) {
      throw NotMeasured({}, "the probe was interrupted");
    }
    if (reply.exchange.status != kTooManyRequests) {
      return reply;
    }
    const auto wait = static_cast<double>(std::max<std::int64_t>(
        parse_integer(traffic::header_value(reply.exchange.headers, "retry-after")).value_or(60),
        1));
    if (waited_seconds_ + wait > kMaxWaitSeconds) {
      return reply;
    }
    waited_seconds_ += wait;
    sleep_seconds(wait);
  }
}

Outage Panel::outage_of(std::size_t lane, const Reply& reply) const {
  const std::string_view who = name_of(lane);
  const std::string log = lanes_[lane].server ? lanes_[lane].server->log_tail() : "";
  if (reply.failure == Failure::kNone) {
    return {Outage::Kind::kThrottled, fmt::format("{} limited the rate of requests (429)", who),
            "lift the server's rate limit for the probe"};
  }
  if (reply.failure == Failure::kTimeout) {
    return {Outage::Kind::kHung, fmt::format("{} gave no answer: it {}", who, reply.cause),
            "if it is only slow, raise the scenario's `timeout`\n" + log};
  }
  const Build& build = *lanes_[lane].build;
  const std::string ready_path = build.url.empty() ? build.server->ready_path : "";
  if (reply.failure == Failure::kRefused ||
      send_request({.url = lanes_[lane].client->url() + ready_path, .time_limit_seconds = 2})
              .failure != Failure::kNone) {
    return {Outage::Kind::kDied, fmt::format("{} is gone: {}", who, reply.cause), log};
  }
  return {Outage::Kind::kDropped, fmt::format("{} gave no answer: {}", who, reply.cause), log};
}

void Panel::require_answers(const std::vector<Reply>& replies) const {
  std::vector<Outage> outages;
  for (std::size_t lane = 0; lane < replies.size(); ++lane) {
    if (replies[lane].failure != Failure::kNone ||
        replies[lane].exchange.status == kTooManyRequests) {
      outages.push_back(outage_of(lane < lanes_.size() ? lane : kOld, replies[lane]));
    }
  }
  if (outages.empty()) {
    return;
  }
  const Outage* grave =
      first_of(outages, [](const Outage& each) { return each.kind != Outage::Kind::kDropped; });
  const Outage& chosen = grave != nullptr ? *grave : outages.front();
  const bool is_shared = grave == nullptr && outages.size() == replies.size();
  throw Outage(is_shared ? Outage::Kind::kDroppedByAll : chosen.kind, chosen.cause(),
               chosen.remedy());
}

Answers Panel::ask(const Step& step) {
  std::vector<Reply> replies;
  replies.reserve(3);
  const bool was_pristine = std::exchange(is_pristine_, false);
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
    replies.push_back(send(lane, step));
    if (replies.back().failure == Failure::kTimeout) {
      break;  // One wait says enough.
    }
  }
  require_answers(replies);
  // With one old server, only a read can be asked of it again.
  if (!can_restart() && is_read(step) &&
      replies[kOld].exchange.response.bytes != replies[kNew].exchange.response.bytes) {
    replies.push_back(send(kOld, step));
    require_answers(replies);
  }
  Answers answers{.old_accepts = accepts(replies[kOld].exchange),
                  .new_accepts = accepts(replies[kNew].exchange)};
  const bool took_effect =
      !is_refusal(replies[kOld].exchange) || !is_refusal(replies[kNew].exchange);
  is_pristine_ = was_pristine && (is_read(step) || step.logs_in || !took_effect);
  for (Lane& lane : lanes_) {
    const traffic::Secrets& declared = lane.client->variables().secrets();
    if (std::exchange(lane.known_secrets, declared.size()) != declared.size()) {
      secrets_.merge(declared);
    }
  }
  for (const Reply& reply : replies) {
    secrets_.learn(reply.exchange);
    answers.captured = answers.captured && reply.missed.empty();
  }
  for (Reply& reply : replies) {
    for (traffic::Body* body : {&reply.exchange.request, &reply.exchange.response}) {
      body->bytes.resize(body->is_json() ? 0 : body->bytes.size());  // The value says it all.
    }
    secrets_.redact(reply.exchange);
    reply.exchange.identity = step.logs_in ? traffic::kAnonymous : step.identity;
  }
  answers.before = std::move(replies[kOld].exchange);
  answers.after = std::move(replies[kNew].exchange);
  if (replies.size() > 2) {
    answers.repeat = std::move(replies.back().exchange);
  }
  return answers;
}

void Panel::tell(const Step& step) {
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
    if (lanes_[lane].client->has_values(variables_in(step), step.identity)) {
      send(lane, step);
    }
  }
}

bool Panel::shares_state(const Step& write, const Step& list) {
  const auto count_others = [&] {
    std::vector<std::size_t> counts;
    for (std::size_t lane = kNew; lane < lanes_.size(); ++lane) {
      const Reply reply = send(lane, list);
      counts.push_back(rows_of(reply.exchange.response.json).size());
    }
    return counts;
  };
  const std::vector<std::size_t> earlier = count_others();
  send(kOld, write);
  const std::vector<std::size_t> later = count_others();
  for (std::size_t lane = kNew; lane < lanes_.size(); ++lane) {
    send(lane, write);
  }
  sent_ += 2;
  is_pristine_ = false;
  return !std::equal(earlier.begin(), earlier.end(), later.begin(),
                     [](std::size_t was, std::size_t is) { return is != was + 1; });
}

}  // namespace semproof::probing
