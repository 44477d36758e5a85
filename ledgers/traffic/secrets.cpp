#include "ledgers/traffic/secrets.h"

#include <array>
#include <cstring>

#include "ledgers/traffic/base64.h"
#include "validator/document/sequence.h"
#include "validator/document/text.h"
#include "validator/document/utf8.h"
#include "validator/schema/uri.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {
namespace {

/// Anything shorter turns up in ordinary text.
constexpr std::size_t kMinSearchedBytes = 6;

std::uint32_t head_of(std::string_view text) {
  std::uint32_t head = 0;
  std::memcpy(&head, text.data(), sizeof head);
  return head;
}

std::string placeholder_for(std::string_view name) {
  std::string placeholder(kRedacted);
  for (const char c : name) {
    const char upper = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    placeholder += unicode::is_alphanumeric(c) ? upper : '_';
  }
  return placeholder;
}

/// The secret parts of a header's value.
std::vector<std::string_view> secret_parts(std::string_view name, std::string_view value) {
  if (name == "cookie" || name == "set-cookie") {
    std::vector<std::string_view> pairs = split(value, ';');
    pairs.resize(name == "cookie" ? pairs.size() : 1);
    return mapped(pairs,
                  [](std::string_view pair) { return trim(pair.substr(pair.find('=') + 1)); });
  }
  if (!is_secret_name(name)) {
    return {};
  }
  return {name.ends_with("authorization") ? trim(value.substr(value.find(' ') + 1)) : value};
}

/// A form's text, as a target with a query.
std::string as_query(const Body& body) {
  return body.state == Body::State::kText ? "?" + body.bytes : "";
}

}  // namespace

bool is_secret_name(std::string_view name) {
  constexpr std::array<std::string_view, 13> kEndings{
      "password",  "passwd",     "passphrase",    "secret",      "token",     "apikey", "accesskey",
      "secretkey", "privatekey", "authorization", "credentials", "sessionid", "jwt"};
  std::string letters = to_lower_ascii(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return !letters.starts_with("accesscontrol") &&
         any_of(kEndings, [&](std::string_view ending) { return letters.ends_with(ending); });
}

void Secrets::add(std::string_view name, std::string_view value) {
  if (value.size() < kMinSearchedBytes || value.starts_with(kRedacted)) {
    return;
  }
  for (const std::string& form :
       {std::string(value), percent_encode(value), schema::percent_decode(value)}) {
    if (form.size() >= kMinSearchedBytes &&
        placeholders_.emplace(form, placeholder_for(name)).second) {
      lengths_[head_of(form)].insert(form.size());
    }
  }
}

void Secrets::learn(const Value& value, std::string_view name) {
  // A field that is only called `key` is a secret if it is too long to be a name.
  const std::string_view text = value.as_string();
  if (!text.empty() && (is_secret_name(name) || (name == "key" && text.size() >= 24 &&
                                                 any_of(text, unicode::is_digit<char>)))) {
    add(name, text);
  }
  for (const Value& item : value.items()) {
    learn(item, "");
  }
  for (const Member& member : value.members()) {
    learn(member.value, member.key);
  }
}

void Secrets::learn(const Exchange& exchange) {
  learn(exchange.request.json, "");
  learn(exchange.response.json, "");
  for (const std::string& query :
       {exchange.target, as_query(exchange.request), as_query(exchange.response)}) {
    for (const auto& [name, value] : query_of(query)) {
      add(name, is_secret_name(name) ? value : "");
    }
  }
  for (const Pairs* headers : {&exchange.headers, &exchange.request_headers}) {
    for (const auto& [name, value] : *headers) {
      for (const std::string_view part : secret_parts(name, value)) {
        add(name.ends_with("cookie") ? "cookie" : name, part);
        const std::string basic =
            value.starts_with("Basic ") ? decode_base64(part).value_or("") : "";
        add("password", basic.substr(basic.find(':') + 1));
      }
    }
  }
}

std::string Secrets::redacted(std::string_view text) const {
  std::string result;
  while (text.size() >= kMinSearchedBytes && !lengths_.empty()) {
    const auto lengths = lengths_.find(head_of(text));
    const std::size_t* length =
        lengths == lengths_.end() ? nullptr : first_of(lengths->second, [&](std::size_t size) {
          return size <= text.size() && placeholders_.contains(std::string(text.substr(0, size)));
        });
    length == nullptr ? result += text.front()
                      : result += placeholders_.at(std::string(text.substr(0, *length)));
    text.remove_prefix(length == nullptr ? 1 : *length);
  }
  return result.append(text);
}

bool Secrets::redact(Value& value, std::string_view name) const {
  bool changed = false;
  if (const std::string_view text = value.as_string(); !text.empty()) {
    std::string clean = text.size() < kMinSearchedBytes && is_secret_name(name)
                            ? placeholder_for(name)
                            : redacted(text);
    changed = clean != text;
    if (changed) {
      const Position position = value.position();
      value = Value::string(std::move(clean));
      value.set_position(position);
    }
  }
  for (Value& item : value.mutable_items()) {
    changed = redact(item, "") || changed;
  }
  for (Member& member : value.mutable_members()) {
    changed = redact(member.value, member.key) || changed;
    const std::string key = std::exchange(member.key, redacted(member.key));
    changed = changed || key != member.key;
  }
  return changed;
}

void Secrets::redact(Body& body) const {
  body.bytes = body.is_json() && redact(body.json, "") ? "" : redacted(body.bytes);
}

void Secrets::redact(Exchange& exchange) const {
  exchange.target = redacted(exchange.target);
  if (const std::size_t at = exchange.origin.rfind('@'); at != std::string::npos) {
    const std::size_t start = exchange.origin.find("//") + 2;
    exchange.origin.erase(start, at + 1 - start);
  }
  for (Pairs* headers : {&exchange.headers, &exchange.request_headers}) {
    for (auto& [name, value] : *headers) {
      const std::vector<std::string_view> parts = secret_parts(name, value);
      const bool is_short =
          parts.size() == 1 && !name.ends_with("cookie") && parts[0].size() < kMinSearchedBytes;
      value = is_short ? placeholder_for(name) : redacted(value);
    }
  }
  redact(exchange.request);
  redact(exchange.response);
}

void redact_all(std::vector<Exchange>& exchanges, Secrets secrets) {
  for (const Exchange& exchange : exchanges) {
    secrets.learn(exchange);
  }
  for (Exchange& exchange : exchanges) {
    secrets.redact(exchange);
  }
}

}  // namespace semproof::traffic
