#include "ledgers/traffic/exchange.h"

#include <fmt/core.h>

#include <array>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/document/reader.h"
#include "validator/schema/uri.h"

namespace semproof::traffic {
namespace {

/// `NOT_FOUND`, `not-found` or `NotFound`, but not "Not found" or "Forbidden".
bool looks_like_code(std::string_view text) {
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  return text.size() > 2 && all_of(text, [](char c) { return is_word_character(c) || c == '-'; }) &&
         (any_of(text, is_lower) != any_of(text, is_upper) || any_of(text.substr(1), is_upper));
}

void add_code(const Value& holder, const std::string& pointer, bool of_row,
              std::vector<CodeSite>& sites) {
  for (const std::string_view key : {"code", "errorCode", "error_code"}) {
    if (const Value& code = holder[key]; code.is_string() || code.is_number()) {
      sites.push_back({std::string(code.is_string() ? code.as_string() : code.number_text()),
                       append_pointer(pointer, key), of_row});
    }
  }
}

void add_codes(const Value& holder, const std::string& pointer, bool of_row,
               std::vector<CodeSite>& sites) {
  const std::size_t known = sites.size();
  add_code(holder["error"], pointer + "/error", of_row, sites);
  add_code(holder, pointer, of_row, sites);
  add_code(holder["detail"], pointer + "/detail", of_row, sites);
  if (sites.size() == known && looks_like_code(holder["error"].as_string())) {
    sites.push_back({std::string(holder["error"].as_string()), pointer + "/error", of_row});
  }
  std::size_t index = 0;
  for (const Value& error : holder["errors"].items()) {
    const std::string place = append_pointer(pointer + "/errors", index++);
    add_code(error, place, of_row || sites.size() > known, sites);
    add_code(error["extensions"], place + "/extensions", of_row || sites.size() > known, sites);
  }
}

}  // namespace

Body Body::of(std::string bytes, std::string_view media_type) {
  if (bytes.empty()) {
    return {};
  }
  const bool claims_json = media_type.ends_with("json") && !media_type.ends_with("ndjson");
  const std::string_view start = trim_start(bytes, " \t\r\n\xEF\xBB\xBF");
  Body body{find_invalid_utf8(bytes) || contains(bytes, {"\0", 1}) ? State::kBinary : State::kText};
  if (claims_json || start.starts_with('{') || start.starts_with('[')) {
    try {
      return {State::kJson,
              read_document(bytes, "", {.syntax = Syntax::kJson, .keep_source = false}).root};
    } catch (const InputError& error) {
      body.state = claims_json ? State::kMalformed : body.state;
      body.fault = error.cause();
    }
  }
  body.bytes = std::move(bytes);
  return body;
}

std::string_view Exchange::path() const {
  return std::string_view(target).substr(0, target.find('?'));
}

std::string Exchange::name() const {
  if (!step.empty()) {
    return step;
  }
  return method.empty() ? to_string(location)
                        : fmt::format("{} {}", method, utf8_prefix(target, 80));
}

bool Exchange::is_asset() const {
  constexpr std::array<std::string_view, 12> kEndings{".js",  ".mjs",  ".css",  ".map",
                                                      ".png", ".jpg",  ".gif",  ".svg",
                                                      ".ico", ".webp", ".woff", ".woff2"};
  const bool by_type = media_type.starts_with("font/") || media_type == "text/css" ||
                       media_type.ends_with("javascript");
  return method == "GET" && step.empty() &&
         (!media_type.ends_with("json") || path().ends_with(".map")) &&
         (by_type || any_of(kEndings, [this](auto ending) { return path().ends_with(ending); }));
}

std::string header_value(const Pairs& headers, std::string_view name) {
  std::string value;
  for (const auto& [key, text] : headers) {
    value += key == name ? (value.empty() ? "" : ", ") + text : "";
  }
  return value;
}

std::string media_type_of(std::string_view content_type) {
  return to_lower_ascii(trim(content_type.substr(0, content_type.find(';'))));
}

Pairs query_of(std::string_view target) {
  const auto decode = [](std::string_view text) {
    return schema::percent_decode(replace_all(text, "+", " "));
  };
  return mapped(words(target.substr(std::min(target.find('?'), target.size())), "?&"),
                [&](std::string_view pair) {
                  const std::size_t equals = pair.find('=');
                  return std::pair(
                      decode(pair.substr(0, equals)),
                      equals == std::string_view::npos ? "" : decode(pair.substr(equals + 1)));
                });
}

std::pair<std::string, std::string> split_url(std::string_view url) {
  url = url.substr(0, url.find('#'));
  const std::size_t scheme = url.find("://");
  const std::size_t end =
      scheme > url.find('/') ? 0 : std::min(url.find_first_of("/?", scheme + 3), url.size());
  const std::string_view rest = url.substr(scheme == std::string_view::npos ? 0 : end);
  return {std::string(url.substr(0, url.size() - rest.size())),
          (rest.starts_with('/') ? "" : "/") + std::string(rest)};
}

std::string without_boundary(std::string_view bytes) {
  const std::string_view start = trim_start(bytes, "\r\n");
  const std::string delimiter(start.substr(0, start.find_first_of("\r\n")));
  const bool is_multipart = delimiter.size() > 2 && delimiter.starts_with("--") &&
                            trim(bytes).ends_with("\n" + delimiter + "--");
  return is_multipart ? replace_all(bytes, delimiter, "--boundary") : std::string(bytes);
}

bool is_graphql(const Exchange& exchange) {
  const Value& request = exchange.request.json;
  const std::string_view query = trim(request["query"].as_string());
  return contains(exchange.media_type, "graphql") || contains(exchange.path(), "/graphql") ||
         request["extensions"].find("persistedQuery") != nullptr ||
         (query.ends_with('}') && !query.starts_with("{\""));
}

bool is_write(const Exchange& exchange) {
  if (exchange.method == "GET" || exchange.method == "HEAD" || exchange.method == "OPTIONS") {
    return false;
  }
  const std::string_view query = exchange.request.json["query"].as_string();
  return query.empty() || !is_graphql(exchange) || contains(query, "mutation");
}

bool is_refusal(const Exchange& exchange) {
  const Value& body = exchange.response.json;
  return exchange.status >= 400 || (body["success"] == Value::boolean(false) && !is_batch(body)) ||
         (body["ok"] == Value::boolean(false) && !body["error"].is_null()) ||
         (!body["errors"].items().empty() && is_graphql(exchange));
}

bool asks_for_page(const Exchange& exchange) {
  constexpr std::array<std::string_view, 4> kReads{"/search", "/query", "/list", "/find"};
  return !is_write(exchange) ||
         any_of(kReads, [&](std::string_view ending) { return exchange.path().ends_with(ending); });
}

bool is_batch(const Value& body) {
  return body["results"].is_array() &&
         (body.find("succeeded") != nullptr || body.find("failed") != nullptr);
}

std::vector<CodeSite> error_codes(const Exchange& exchange) {
  const Value& body = exchange.response.json;
  std::vector<CodeSite> sites;
  // In an accepted response, a `code` is as likely a column of the data.
  if (is_refusal(exchange) || !body["error"].is_null() ||
      (exchange.status == 0 && body["message"].is_string())) {
    add_codes(body, "", false, sites);
  }
  for (const char* place : {"", "/data"}) {
    const Value* batch = resolve_pointer(body, place);
    std::size_t index = 0;
    if (batch == nullptr || !is_batch(*batch) || asks_for_page(exchange)) {
      continue;
    }
    for (const Value& row : (*batch)["results"].items()) {
      const std::string pointer = append_pointer(std::string(place) + "/results", index++);
      if (!row["success"].as_boolean()) {
        add_codes(row, pointer, true, sites);
      }
    }
  }
  return sites;
}

}  // namespace semproof::traffic
