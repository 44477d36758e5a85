#include "ledgers/traffic/secrets.h"

#include <array>
#include <cstring>

#include "ledgers/traffic/base64.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"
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

std::size_t slot_of(std::uint32_t head) { return (head * 0x9E3779B1U) >> 20U; }

std::string placeholder_for(std::string_view name) {
  std::string placeholder(kRedacted);
  for (const char c : name) {
    const char upper = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    placeholder += unicode::is_alphanumeric(c) ? upper : '_';
  }
  return placeholder;
}

/// `active`, `TOO_SHORT` or `USDC`: what a server says under a secret name, and no secret.
bool is_plain_word(std::string_view text) {
  const auto is_lower = [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; };
  const auto is_upper = [](char c) { return (c >= 'A' && c <= 'Z') || c == '_'; };
  return text.size() < 20 && (all_of(text, is_lower) || all_of(text, is_upper));
}

/// The name under which the items of a list stand: `token` for `tokens`.
std::string_view singular(std::string_view name) {
  return name.ends_with('s') && !is_secret_name(name) ? name.substr(0, name.size() - 1) : name;
}

std::string with_small_escapes(std::string text) {
  for (std::size_t at = text.find('%'); at != std::string::npos; at = text.find('%', at + 1)) {
    text.replace(at, 3, to_lower_ascii(text.substr(at, 3)));
  }
  return text;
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

/// What a request shows to be let in; empty if nothing.
std::string credentials_of(const Exchange& exchange) {
  std::string credentials;
  for (const Pairs& pairs : {exchange.request_headers, query_of(exchange.target)}) {
    for (const auto& [name, value] : pairs) {
      const std::string lower = to_lower_ascii(name);
      if (is_secret_name(name) && !contains(lower, "page") && !contains(lower, "srf")) {
        credentials += value + "\n";
      }
    }
  }
  return credentials.empty() ? header_value(exchange.request_headers, "cookie") : credentials;
}

/// Once redacted, all tokens look alike. So each is first given a name: "user 1", "user 2".
void name_identities(std::vector<Exchange>& exchanges) {
  std::unordered_map<std::string, std::size_t> numbers;
  for (Exchange& exchange : exchanges) {
    const std::string credentials = credentials_of(exchange);
    if (!exchange.identity.empty() || contains(credentials, kRedacted)) {
      continue;
    }
    exchange.identity =
        credentials.empty()
            ? std::string(kAnonymous)
            : "user " + std::to_string(
                            numbers.try_emplace(credentials, numbers.size() + 1).first->second);
  }
}

}  // namespace

bool is_secret_name(std::string_view name) {
  constexpr std::array<std::string_view, 13> kEndings{
      "password",  "passwd",     "passphrase",    "secret",      "token",     "apikey", "accesskey",
      "secretkey", "privatekey", "authorization", "credentials", "sessionid", "jwt"};
  // This is asked of every member of every answer, so the name is not copied.
  const auto is_its_ending = [name](std::string_view ending) {
    for (auto at = name.rbegin(); at != name.rend() && !ending.empty(); ++at) {
      if (*at == ending.back() || *at == ending.back() - 'a' + 'A') {
        ending.remove_suffix(1);
      } else if (*at != '-' && *at != '_') {
        return false;
      }
    }
    return ending.empty();
  };
  if (!any_of(kEndings, is_its_ending)) {
    return false;
  }
  std::string letters = to_lower_ascii(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return !letters.starts_with("accesscontrol");
}

void Secrets::add(std::string_view name, std::string_view value) {
  if (value.size() < kMinSearchedBytes || value.starts_with(kRedacted) ||
      placeholders_.contains(std::string(value))) {
    return;
  }
  const std::string quoted = quote(value);
  const std::string escaped = quoted.substr(1, quoted.size() - 2);
  for (const std::string& form :
       {std::string(value), percent_encode(value), with_small_escapes(percent_encode(value)),
        schema::percent_decode(value), escaped, replace_all(escaped, "/", "\\/")}) {
    if (form.size() >= kMinSearchedBytes &&
        placeholders_.emplace(form, placeholder_for(name)).second) {
      lengths_[head_of(form)].insert(form.size());
      heads_.set(slot_of(head_of(form)));
    }
  }
}

void Secrets::declare(std::string_view name, std::string_view value) {
  add(name, value);
  if (!value.empty() && value.size() < kMinSearchedBytes) {
    short_placeholders_.emplace(value, placeholder_for(name));
  }
}

void Secrets::merge(const Secrets& other) {
  heads_ |= other.heads_;
  placeholders_.insert(other.placeholders_.begin(), other.placeholders_.end());
  short_placeholders_.insert(other.short_placeholders_.begin(), other.short_placeholders_.end());
  for (const auto& [head, lengths] : other.lengths_) {
    lengths_[head].insert(lengths.begin(), lengths.end());
  }
}

void Secrets::learn(const Value& value, std::string_view name, bool is_answer) {
  // A field that is only called `key` is a secret if it is too long to be a name.
  const std::string_view text = value.is_number() ? value.number_text() : value.as_string();
  if (!text.empty() && !(is_answer && is_plain_word(text)) &&
      (is_secret_name(name) ||
       (name == "key" && text.size() >= 24 && any_of(text, unicode::is_digit<char>)))) {
    add(name, text);
  }
  for (const Value& item : value.items()) {
    learn(item, item.is_string() && !contains(item.as_string(), " ") ? singular(name) : "",
          is_answer);
  }
  for (const Member& member : value.members()) {
    learn(member.value, member.key, is_answer);
  }
}

void Secrets::learn(const Exchange& exchange) {
  learn(exchange.request.json, "", false);
  learn(exchange.response.json, "", true);
  for (const std::string& query :
       {exchange.target, as_query(exchange.request), as_query(exchange.response),
        replace_all(header_value(exchange.headers, "location"), "#", "?")}) {
    for (const auto& [name, value] : query_of(query)) {
      add(name, is_secret_name(name) ? value : "");
    }
  }
  for (const Pairs* headers : {&exchange.headers, &exchange.request_headers}) {
    for (const auto& [name, value] : *headers) {
      for (const std::string_view part : secret_parts(name, value)) {
        const bool is_cookie = name.ends_with("cookie");
        add(is_cookie ? "cookie" : name, is_cookie && is_plain_word(part) ? "" : part);
        const std::string basic =
            value.starts_with("Basic ") ? decode_base64(part).value_or("") : "";
        add("password", basic.substr(basic.find(':') + 1));
      }
    }
  }
}

std::string_view Secrets::find(std::string_view text) const {
  for (; text.size() >= kMinSearchedBytes; text.remove_prefix(1)) {
    const std::uint32_t head = head_of(text);
    const auto lengths = heads_[slot_of(head)] ? lengths_.find(head) : lengths_.end();
    if (lengths == lengths_.end()) {
      continue;
    }
    for (const std::size_t size : lengths->second) {
      if (size <= text.size() && placeholders_.contains(std::string(text.substr(0, size)))) {
        return text.substr(0, size);
      }
    }
  }
  return {};
}

std::string Secrets::redacted(std::string_view text) const {
  std::string result;
  for (std::string_view secret = find(text); !secret.empty(); secret = find(text)) {
    const auto start = static_cast<std::size_t>(secret.data() - text.data());
    result.append(text.substr(0, start)).append(placeholders_.at(std::string(secret)));
    text.remove_prefix(start + secret.size());
  }
  return result.append(text);
}

bool Secrets::redact(std::string& text) const {
  if (find(text).empty()) {
    return false;
  }
  text = redacted(text);
  return true;
}

std::string Secrets::redacted_query(std::string_view text) const {
  const auto redact_pair = [&](std::string_view pair) {
    const std::size_t equals = pair.find('=');
    const std::string_view name =
        pair.substr(0, equals).substr(pair.substr(0, equals).rfind('?') + 1);
    const std::string value(equals == std::string_view::npos ? "" : pair.substr(equals + 1));
    const bool is_short = !value.empty() && value.size() < kMinSearchedBytes &&
                          (is_secret_name(name) || short_placeholders_.contains(value));
    return is_short ? std::string(pair.substr(0, equals + 1)) + placeholder_for(name)
                    : std::string(pair);
  };
  return join(mapped(split(redacted(text), '&'), redact_pair), "&");
}

bool Secrets::redact(Value& value, std::string_view name, bool is_answer) const {
  bool changed = false;
  const Position position = value.position();
  if (value.as_string().size() >= kMinSearchedBytes && find(value.as_string()).empty()) {
    return false;
  }
  if (const std::string text(value.as_string()); !text.empty()) {
    const bool is_short = text.size() < kMinSearchedBytes && is_secret_name(name) &&
                          !(is_answer && is_plain_word(text));
    const auto declared = short_placeholders_.find(text);
    value = Value::string(declared != short_placeholders_.end()
                              ? declared->second
                              : (is_short ? placeholder_for(name) : redacted(text)));
    changed = value.as_string() != text;
  } else if (value.is_number() &&
             (is_secret_name(name) || placeholders_.contains(std::string(value.number_text())))) {
    value = Value::integer(0);  // It keeps its type.
    changed = true;
  }
  value.set_position(position);
  for (Value& item : value.mutable_items()) {
    changed = redact(item, "", is_answer) || changed;
  }
  for (Member& member : value.mutable_members()) {
    changed = redact(member.value, member.key, is_answer) || changed;
    changed = redact(member.key) || changed;
  }
  return changed;
}

void Secrets::redact(Body& body, bool is_answer) const {
  if (body.is_json()) {
    body.bytes = redact(body.json, "", is_answer) ? "" : redacted(body.bytes);
  } else {
    body.bytes = is_answer ? redacted(body.bytes) : redacted_query(body.bytes);
  }
}

void Secrets::redact(Exchange& exchange) const {
  exchange.target = redacted_query(exchange.target);
  if (const std::size_t at = exchange.origin.rfind('@'); at != std::string::npos) {
    const std::size_t start = exchange.origin.find("//") + 2;
    exchange.origin.erase(start, at + 1 - start);
  }
  for (Pairs* headers : {&exchange.headers, &exchange.request_headers}) {
    for (auto& [name, value] : *headers) {
      const std::vector<std::string_view> parts = secret_parts(name, value);
      const bool is_short =
          parts.size() == 1 && !name.ends_with("cookie") && parts[0].size() < kMinSearchedBytes;
      if (is_short) {
        value = placeholder_for(name);
      } else {
        redact(value);
      }
    }
  }
  redact(exchange.request, false);
  redact(exchange.response, true);
}

void redact_all(std::vector<Exchange>& exchanges, Secrets secrets) {
  name_identities(exchanges);
  for (const Exchange& exchange : exchanges) {
    secrets.learn(exchange);
  }
  for (Exchange& exchange : exchanges) {
    secrets.redact(exchange);
  }
}

}  // namespace semproof::traffic
