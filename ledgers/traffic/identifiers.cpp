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

/// Fingerprints hold these words, by way of `shape_of`.
std::string_view placeholder_of(TimeForm form) {
  switch (form) {
    case TimeForm::kRfc3339:
      return "<time>";
    case TimeForm::kWithoutZone:
      return "<time without zone>";
    case TimeForm::kCompactZone:
      return "<time with compact zone>";
    case TimeForm::kSpaced:
      return "<spaced time>";
    case TimeForm::kSpacedNoZone:
      return "<spaced time without zone>";
    default:
      return "<date>";
  }
}

/// `ord_` of `ord_8Kq2`, or `INV-` of `INV-0042`; empty if there is none.
std::string_view prefix_of(std::string_view id) {
  const std::size_t end = id.find_first_of("_-");
  const std::string_view word = id.substr(0, end);
  const bool is_word =
      all_of(word, is_upper) || all_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
  return end != std::string_view::npos && end >= 2 && is_word ? id.substr(0, end + 1) : "";
}

}  // namespace

bool is_identifier_name(std::string_view name) {
  if (name.ends_with('s')) {
    name.remove_suffix(1);
  }
  // Every member of every answer is asked about, and its last letter rules out most.
  if (name.empty() || !contains("dDgGeE", name.substr(name.size() - 1))) {
    return false;
  }
  const std::string lower = to_lower_ascii(name);
  return lower == "id" || lower.ends_with("_id") || lower.ends_with("-id") ||
         name.ends_with("Id") || name.ends_with("ID") || lower.ends_with("uuid") ||
         lower == "etag" || lower == "nonce";
}

bool have_one_format(std::string_view left, std::string_view right) {
  const format::Checker is_uuid = format::find_checker("uuid");
  if (is_uuid(left) || is_uuid(right)) {
    return is_uuid(left) && is_uuid(right);
  }
  if (left.size() > right.size()) {
    std::swap(left, right);
  }
  const std::size_t longer_by = right.size() - left.size();
  const auto is_number = [](std::string_view id) { return all_of(id, unicode::is_digit<char>); };
  if (is_number(left) && is_number(right)) {
    return longer_by < 6;
  }
  // Random characters look like a prefix now and then, but hardly ever in both ids, or where the
  // one id is longer by just that much.
  const std::string_view left_prefix = prefix_of(left);
  const std::string_view right_prefix = prefix_of(right);
  if (!right_prefix.empty() && left_prefix != right_prefix &&
      (left_prefix.empty() ? longer_by == right_prefix.size()
                           : left_prefix.size() + longer_by == right_prefix.size())) {
    return false;
  }
  const auto is_hex = [](std::string_view id) { return all_of(id, unicode::is_hex_digit<char>); };
  if (left.size() >= 16 && is_hex(left) != is_hex(right)) {
    return false;
  }
  // A random number loses its leading zeros, and a counter gains digits.
  return longer_by <= std::max<std::size_t>(3, right.size() / 6);
}

Identifiers::Identifiers(const std::vector<Exchange>& exchanges) {
  for (const Exchange& exchange : exchanges) {
    learn(exchange);
  }
}

void Identifiers::learn(const Exchange& exchange) {
  learn(exchange.response.json, "");
  // A browser's recording starts with a page, which may come from another host than the API.
  if (origin_.empty() || (!origin_answers_json_ && exchange.response.is_json())) {
    origin_ = exchange.origin;
    origin_answers_json_ = exchange.response.is_json();
  }
  if (exchange.status == 201 || exchange.status == 202) {
    const std::string location = header_value(exchange.headers, "location");
    learn(Value::string(location.substr(location.rfind('/') + 1)), "id");
  }
}

bool Identifiers::is_generated(std::string_view text) const {
  return known_.contains(std::string(text)) ||
         (all_of(text, is_token_character) && is_plainly_random(text));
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
    const std::optional<Moment> time = leading_moment(text);
    const auto length = static_cast<std::size_t>(
        std::find_if_not(text.begin(), text.end(), is_token_character) - text.begin());
    std::string_view token = text.substr(0, time ? time->length : std::max<std::size_t>(length, 1));
    if (!origin_.empty() && text.starts_with(origin_)) {
      token = origin_;
      result.text += "<origin>";
    } else if (time) {
      result.text += placeholder_of(time->form);
      result.times.push_back(*time);
    } else if (token.starts_with(kRedacted)) {
      result.text += "<secret>";
    } else if (token.size() >= kMinEmbeddedBytes && is_generated(token)) {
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
