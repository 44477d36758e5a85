#include "gates/traffic/session/player.h"

#include <fmt/core.h>

#include "gates/report/render.h"
#include "gates/traffic/session/server.h"
#include "gates/workspace/clock.h"
#include "gates/workspace/http.h"
#include "ledgers/traffic/har.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"

namespace semproof::traffic {
namespace {

class Player {
 public:
  Player(const Scenario& scenario, const Setting& setting)
      : scenario_(scenario), setting_(setting), variables_(scenario) {}

  Recorded play() {
    choose_url();
    if (scenario_.server) {
      server_.emplace(*scenario_.server, url_, setting_.folder, variables_);
    }
    for (const Step& step : scenario_.steps) {
      perform(step);
    }
    server_.reset();
    redact_all(exchanges_, variables_.secrets());
    Section table{
        .title = "Requests", .columns = {"step", "request", "status"}, .verbose_only = true};
    table.rows = mapped(exchanges_, [](const Exchange& each) {
      return std::vector{each.step, each.method + " " + each.target, std::to_string(each.status)};
    });
    return {write_har(exchanges_, circumstances_, version()), std::move(table)};
  }

 private:
  void choose_url() {
    if (!setting_.url && !scenario_.server) {
      throw InputError({}, "there is no server to ask",
                       "pass --url, or give the scenario a `server`");
    }
    if (scenario_.server && setting_.no_exec) {
      throw NotMeasured(scenario_.server->location,
                        "the scenario starts a server, and --no-exec forbids it");
    }
    if (setting_.url) {
      url_ = *setting_.url;
    } else {
      variables_.bind("port", Value::integer(free_port()));
      url_ = variables_.fill(
          scenario_.server->url.empty() ? "http://127.0.0.1:{{port}}" : scenario_.server->url,
          scenario_.server->location);
    }
    url_.resize(url_.size() - (url_.ends_with('/') ? 1 : 0));
    const std::string origin = split_url(url_).first;
    if ((!url_.starts_with("http://") && !url_.starts_with("https://")) ||
        url_.find_first_of("?# ") != std::string::npos || origin.ends_with('/')) {
      throw InputError({}, quote(url_) + " is not an http or https URL without a query");
    }
    variables_.bind("url", Value::string(url_));
    variables_.bind("origin", Value::string(origin));
    variables_.bind("port", Value::integer(parse_integer(origin.substr(origin.rfind(':') + 1))
                                               .value_or(url_.starts_with("https") ? 443 : 80)));
  }

  Pairs headers_of(const Step& step) {
    std::map<std::string, std::string> headers;
    const std::string jar = join(
        mapped(cookies_, [](const auto& cookie) { return cookie.first + "=" + cookie.second; }),
        "; ");
    if (step.json) {
      headers["content-type"] = "application/json";
    }
    if (step.auth == Step::Auth::kBearer ||
        (step.auth == Step::Auth::kUsual && variables_.find("token") != nullptr)) {
      headers["authorization"] = variables_.fill("Bearer {{token}}", step.location);
    } else if (step.auth != Step::Auth::kNone && !jar.empty()) {
      headers["cookie"] = jar;
    }
    for (const Pairs* given : {&scenario_.headers, &step.headers}) {
      for (const auto& [name, value] : *given) {
        const std::string lower = to_lower_ascii(name);
        const bool is_stale_cookie = step.old_answer && lower == "cookie" && !jar.empty();
        const bool is_credential = given == &scenario_.headers && step.auth == Step::Auth::kNone &&
                                   (lower == "cookie" || is_secret_name(lower));
        if (!is_credential) {
          headers[lower] = is_stale_cookie ? jar : variables_.fill(value, step.location);
        }
      }
    }
    return {headers.begin(), headers.end()};
  }

  Exchange request_of(const Step& step) {
    std::string target = replace_all(variables_.fill(step.path, step.location, true), " ", "%20");
    for (const auto& [name, value] : step.query) {
      target += (contains(target, "?") ? "&" : "?") + percent_encode(name) + "=" +
                percent_encode(variables_.fill(value, step.location));
    }
    Exchange exchange{.index = exchanges_.size(),
                      .step = step.name,
                      .method = step.method,
                      .request_headers = headers_of(step)};
    // A recorded target has the base path already.
    const auto [origin, base] = split_url(url_);
    const bool has_base = !scenario_.old_origin.empty() && target.starts_with(base + "/");
    std::tie(exchange.origin, exchange.target) = split_url((has_base ? origin : url_) + target);
    const std::string bytes = step.json ? to_json(variables_.fill(*step.json, step.location))
                                        : variables_.fill(step.raw.value_or(""), step.location);
    exchange.request = Body::of(bytes, "");
    exchange.request.bytes = bytes;
    return exchange;
  }

  void remember(const Step& step, const Exchange& exchange) {
    for (const auto& [name, value] : exchange.headers) {
      const std::string_view pair = std::string_view(value).substr(0, value.find(';'));
      if (const std::size_t equals = pair.find('=');
          name == "set-cookie" && equals != std::string_view::npos) {
        const std::string key(trim(pair.substr(0, equals)));
        contains(to_lower_ascii(value), "max-age=0")
            ? void(cookies_.erase(key))
            : void(cookies_[key] = pair.substr(equals + 1));
      }
    }
    if (step.old_answer) {
      variables_.learn_renames(*step.old_answer, exchange.response.json);
    }
    for (const auto& [name, source] : step.captures) {
      const bool is_pointer = source.empty() || source.starts_with('/');
      const Value header = Value::string(header_value(exchange.headers, source));
      const Value* value = is_pointer ? resolve_pointer(exchange.response.json, source)
                                      : (header.as_string().empty() ? nullptr : &header);
      if (value == nullptr) {
        throw InputError(
            step.location,
            fmt::format("the variable `{}` is unbound: the answer to {} has status {}, and no {}",
                        name, quote(step.name), exchange.status, source));
      }
      variables_.bind(name, *value);
    }
  }

  void perform(const Step& step) {
    Exchange exchange = request_of(step);
    if (setting_.progress) {
      setting_.progress(
          fmt::format("[{}/{}] {}", exchange.index + 1, scenario_.steps.size(), step.name));
    }
    const std::string started = format_timestamp(unix_milliseconds());
    HttpResponse response = send_request(
        {.method = exchange.method,
         .url = exchange.origin + exchange.target,
         .headers = exchange.request_headers,
         .body = exchange.request.bytes,
         .time_limit_seconds = setting_.time_limit_seconds.value_or(scenario_.time_limit_seconds)});
    if (response.failure != HttpResponse::Failure::kNone || InterruptGuard::interrupted()) {
      throw NotMeasured(
          step.location,
          fmt::format("the step {} got no answer: {}", quote(step.name), response.cause),
          server_ ? server_->log_tail() : "");
    }
    exchange.status = response.status;
    exchange.headers = mapped(response.headers, [](const auto& header) {
      return std::pair(to_lower_ascii(header.first), header.second);
    });
    exchange.media_type = media_type_of(header_value(exchange.headers, "content-type"));
    exchange.response = Body::of(response.body, exchange.media_type);
    exchange.response.bytes = std::move(response.body);
    remember(step, exchange);
    circumstances_.push_back(
        {started, response.seconds * 1000, response.version, response.status_text});
    exchanges_.push_back(std::move(exchange));
  }

  const Scenario& scenario_;
  const Setting& setting_;
  Variables variables_;
  std::string url_;
  std::optional<RunningServer> server_;
  std::map<std::string, std::string> cookies_;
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
