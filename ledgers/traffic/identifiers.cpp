#include "ledgers/traffic/identifiers.h"

#include "ledgers/traffic/secrets.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/format/format.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {
namespace {

/// A shorter identifier is not looked for inside other text.
constexpr std::size_t kMinEmbeddedBytes = 8;

bool is_token_character(char c) { return is_word_character(c) || c == '-'; }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }

/// How often a token goes from small letters to capitals or between letters and digits.
std::size_t count_turns(std::string_view token) {
  std::size_t turns = 0;
  for (std::size_t at = 1; at < token.size(); ++at) {
    const bool both =
        unicode::is_alphanumeric(token[at - 1]) && unicode::is_alphanumeric(token[at]);
    turns += both && (unicode::is_digit(token[at - 1]) != unicode::is_digit(token[at]) ||
                      (!is_upper(token[at - 1]) && is_upper(token[at])))
                 ? 1
                 : 0;
  }
  return turns;
}

/// Whatever it is called, nobody chose this: a UUID, an object id, a ULID or random characters.
bool is_plainly_random(std::string_view token) {
  if (token.size() < 16) {
    return false;
  }
  const bool is_hex = all_of(token, unicode::is_hex_digit<char>);
  return format::find_checker("uuid")(token) || (is_hex && token.size() == 24) ||
         (!is_hex && any_of(token, unicode::is_digit<char>) &&
          count_turns(token) * 3 >= token.size());
}

bool fits(std::string_view text, std::string_view shape) {
  return text.size() >= shape.size() &&
         std::equal(shape.begin(), shape.end(), text.begin(), [](char want, char c) {
           return want == '9' ? unicode::is_digit(c) : want == '?' || want == c;
         });
}

/// The length of the ISO 8601 or HTTP time that the text starts with, or 0.
std::size_t time_length(std::string_view text) {
  constexpr std::string_view kHttp = "???, 99 ??? 9999 99:99:99 GMT";
  constexpr std::string_view kIso = "9999-99-99?99:99:99";
  if (!fits(text, kIso)) {
    return fits(text, kHttp) ? kHttp.size() : 0;
  }
  std::string_view rest = text.substr(kIso.size());
  rest = fits(rest, ".9") ? trim_start(rest.substr(1), "0123456789") : rest;
  if (!consume(rest, "Z") && (fits(rest, "+99:99") || fits(rest, "-99:99"))) {
    rest.remove_prefix(6);
  }
  return text.size() - rest.size();
}

/// A client that parses one form may not parse another.
std::string form_of_time(std::string_view time) {
  const bool has_zone =
      time.ends_with('Z') || time.substr(19).find_first_of("+-") != std::string_view::npos;
  return std::string(time[10] == 'T' ? "<time" : "<spaced time") +
         (has_zone ? ">" : " without zone>");
}

}  // namespace

bool is_identifier_name(std::string_view name) {
  name.remove_suffix(name.ends_with('s') ? 1 : 0);
  const std::string lower = to_lower_ascii(name);
  return lower == "id" || lower.ends_with("_id") || lower.ends_with("-id") ||
         name.ends_with("Id") || name.ends_with("ID") || lower.ends_with("uuid") ||
         lower == "etag" || lower == "nonce";
}

Identifiers::Identifiers(const std::vector<Exchange>& exchanges) {
  for (const Exchange& exchange : exchanges) {
    learn(exchange);
  }
}

void Identifiers::learn(const Exchange& exchange) {
  learn(exchange.response.json, "");
  if (origin_.empty() && exchange.response.is_json()) {
    origin_ = exchange.origin;
  }
}

void Identifiers::learn(const Value& value, std::string_view name) {
  const std::string_view text = value.is_number() ? value.number_text() : value.as_string();
  if (!text.empty() && is_identifier_name(name) && all_of(text, is_token_character) &&
      (any_of(text, unicode::is_digit<char>) ||
       (text.size() >= 12 && count_of(text, is_upper) * 5 >= text.size() &&
        count_turns(text) > 0))) {
    known_.emplace(text);
  }
  for (const Value& item : value.items()) {
    learn(item, name);
  }
  for (const Member& member : value.members()) {
    learn(member.value, member.key);
  }
}

Template Identifiers::abstract(std::string_view text) const {
  Template result;
  while (!text.empty()) {
    const std::size_t time = time_length(text);
    const auto length = static_cast<std::size_t>(
        std::find_if_not(text.begin(), text.end(), is_token_character) - text.begin());
    std::string_view token = text.substr(0, time > 0 ? time : std::max<std::size_t>(length, 1));
    if (!origin_.empty() && text.starts_with(origin_)) {
      token = origin_;
      result.text += "<origin>";
    } else if (time > 0 || token.starts_with(kRedacted)) {
      result.text += time > 0 ? form_of_time(token) : "<secret>";
    } else if (token.size() >= kMinEmbeddedBytes &&
               (known_.contains(std::string(token)) || is_plainly_random(token))) {
      result.text += "<id>";
      result.identifiers.emplace_back(token);
    } else {
      result.text += token;
    }
    text.remove_prefix(token.size());
  }
  return result;
}

std::string Identifiers::shape_of(std::string_view path) const {
  return join(mapped(split(path, '/'),
                     [this](std::string_view segment) {
                       return known_.contains(std::string(segment))
                                  ? "{id}"
                                  : replace_all(abstract(segment).text, "<id>", "{id}");
                     }),
              "/");
}

}  // namespace semproof::traffic
