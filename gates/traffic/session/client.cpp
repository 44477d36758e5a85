#include "gates/traffic/session/client.h"

#include "gates/workspace/clock.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"

namespace semproof::traffic {

bool is_credential(std::string_view header) {
  return to_lower_ascii(header) == "cookie" || is_secret_name(header);
}

Client::Client(const Scenario& scenario, Connections connections, double time_limit_seconds)
    : scenario_(scenario),
      time_limit_seconds_(time_limit_seconds),
      variables_(scenario),
      main_(scenario.identities.empty() ? "" : scenario.identities.front().name),
      current_(main_) {
  if (connections == Connections::kReused) {
    connection_.emplace();
  }
  for (const Identity& identity : scenario.identities) {
    credentials_[identity.name].headers = identity.headers;
  }
}

void Client::aim_at(std::string url) {
  url_ = std::move(url);
  if (url_.ends_with('/')) {
    url_.pop_back();
  }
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

// Each login may capture the same names, such as `token` and `csrf`, so they are bound anew.
void Client::become(const std::string& identity) {
  const std::string& name = identity.empty() ? main_ : identity;
  if (name == current_) {
    return;
  }
  current_ = name;
  variables_.unbind("token");
  for (const auto& [variable, value] : credentials_[name].captured) {
    variables_.bind(variable, value);
  }
}

/// The recorded cookies, with the values that this server has set in place of the recorded ones.
std::string Client::cookies_for(std::string_view recorded, const Location& where) {
  std::map<std::string, std::string> jar = credentials_[current_].cookies;
  const bool has_session = !jar.empty();
  std::vector<std::string> pairs;
  for (const std::string_view piece : words(recorded, ";")) {
    const std::string_view pair = trim(piece);
    if (auto set = jar.extract(std::string(pair.substr(0, pair.find('='))))) {
      pairs.push_back(set.key() + "=" + set.mapped());
    } else if (!has_session || all_of(variables_in(pair), [&](const std::string& name) {
                 return variables_.find(name) != nullptr;
               })) {
      pairs.push_back(variables_.fill(pair, where));
    }
  }
  for (const auto& [name, value] : jar) {
    pairs.push_back(name + "=" + value);
  }
  return join(pairs, "; ");
}

Pairs Client::headers_of(const Step& step) {
  const Credentials& credentials = credentials_[current_];
  const bool is_main = current_ == main_;
  const bool has_token = is_main && credentials.headers.empty()
                             ? variables_.find("token") != nullptr
                             : credentials.captured.contains("token");
  std::map<std::string, std::string> headers;
  if (step.json) {
    headers["content-type"] = "application/json";
  }
  if (step.auth == Step::Auth::kBearer || (step.auth == Step::Auth::kUsual && has_token)) {
    headers["authorization"] = variables_.fill("Bearer {{token}}", step.location);
  } else if (step.auth != Step::Auth::kNone && !credentials.cookies.empty()) {
    headers["cookie"] = cookies_for("", step.location);
  }
  const bool is_anonymous = step.auth == Step::Auth::kNone;
  for (const auto& [name, value] : scenario_.headers) {
    if (!is_anonymous || !is_credential(name)) {
      headers[to_lower_ascii(name)] = variables_.fill(value, step.location);
    }
  }
  for (const auto& [name, value] : is_anonymous ? Pairs() : credentials.headers) {
    headers[to_lower_ascii(name)] = variables_.fill(value, step.location);
  }
  for (const auto& [name, value] : step.headers) {
    const std::string lower = to_lower_ascii(name);
    headers[lower] = scenario_.is_replay && lower == "cookie"
                         ? cookies_for(value, step.location)
                         : variables_.fill(value, step.location);
  }
  return {headers.begin(), headers.end()};
}

Exchange Client::request_of(const Step& step) {
  std::string target = replace_all(variables_.fill(step.path, step.location, true), " ", "%20");
  for (const auto& [name, value] : step.query) {
    target += (contains(target, "?") ? "&" : "?") + percent_encode(name) + "=" +
              percent_encode(variables_.fill(value, step.location));
  }
  Exchange exchange{.index = sent_++,
                    .location = step.location,
                    .step = step.name,
                    .method = step.method,
                    .request_headers = headers_of(step)};
  // A recorded target has the base path already. The slash keeps a path such as `@host/a` a path.
  const auto [origin, base] = split_url(url_);
  const bool has_base = scenario_.is_replay && target.starts_with(base + "/");
  std::tie(exchange.origin, exchange.target) =
      split_url((has_base ? origin : url_) + (target.starts_with('/') ? "" : "/") + target);
  if (step.json) {
    exchange.request = {Body::State::kJson, variables_.fill(*step.json, step.location)};
    exchange.request.bytes = to_json(exchange.request.json);
  } else if (step.raw) {
    std::string bytes = variables_.fill(*step.raw, step.location);
    exchange.request = Body::of(bytes, "");
    exchange.request.bytes = std::move(bytes);
  }
  return exchange;
}

void Client::remember(const Step& step, Reply& reply) {
  Credentials& credentials = credentials_[current_];
  for (const auto& [name, value] : reply.exchange.headers) {
    const std::string_view pair = std::string_view(value).substr(0, value.find(';'));
    const std::size_t equals = pair.find('=');
    if (name != "set-cookie" || equals == std::string_view::npos) {
      continue;
    }
    const std::string key(trim(pair.substr(0, equals)));
    if (contains(to_lower_ascii(value), "max-age=0")) {
      credentials.cookies.erase(key);
    } else {
      credentials.cookies[key] = pair.substr(equals + 1);
    }
  }
  for (const Capture& capture : step.captures) {
    const std::optional<Value> value = capture.find_in(reply.exchange);
    if (!value) {
      variables_.unbind(capture.name);
      reply.missed.push_back(capture);
      continue;
    }
    if (step.logs_in || capture.name == "token") {
      credentials.captured[capture.name] = *value;
    }
    variables_.bind(capture.name, *value);
  }
}

bool Client::has_values(const std::vector<std::string>& names, const std::string& identity) {
  become(identity);
  return all_of(names, [&](const std::string& name) { return variables_.find(name) != nullptr; });
}

Reply Client::send(const Step& step) {
  become(step.identity);
  Reply reply{request_of(step)};
  Exchange& exchange = reply.exchange;
  const HttpRequest request{.method = exchange.method,
                            .url = exchange.origin + exchange.target,
                            .headers = exchange.request_headers,
                            .body = exchange.request.bytes,
                            .time_limit_seconds = time_limit_seconds_};
  exchange.sent_at = unix_milliseconds();
  HttpResponse response = connection_ ? connection_->send(request) : send_request(request);
  reply.failure = response.failure;
  reply.cause = std::move(response.cause);
  if (reply.failure != HttpResponse::Failure::kNone) {
    return reply;
  }
  exchange.status = response.status;
  exchange.headers = std::move(response.headers);
  for (auto& [name, value] : exchange.headers) {
    name = to_lower_ascii(name);
  }
  exchange.media_type = media_type_of(header_value(exchange.headers, "content-type"));
  exchange.response = Body::of(response.body, exchange.media_type);
  exchange.response.bytes = std::move(response.body);
  reply.circumstances = {format_timestamp(*exchange.sent_at), response.seconds * 1000,
                         std::move(response.version), std::move(response.status_text)};
  remember(step, reply);
  return reply;
}

}  // namespace semproof::traffic
