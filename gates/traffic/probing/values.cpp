#include "gates/traffic/probing/values.h"

#include <fmt/core.h>

#include <array>

#include "validator/base/date.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"
#include "validator/format/format.h"
#include "validator/unicode/ascii.h"

namespace semproof::probing {

using traffic::text_of;

std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) {
    c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  return upper;
}

Value missing_id(const Value& example) {
  const std::string_view text = example.as_string();
  if (example.is_number() || (!text.empty() && all_of(text, unicode::is_digit<char>))) {
    return example.is_number() ? Value::integer(987'654'321) : Value::string("987654321");
  }
  if (format::find_checker("uuid")(text)) {
    return Value::string("99999999-9999-4999-8999-999999999999");
  }
  const std::size_t dash = text.find_first_of("_-");
  const std::string_view prefix = text.substr(0, dash < 6 ? dash + 1 : 0);
  const bool is_word = prefix.size() > 1 && !any_of(prefix, unicode::is_digit<char>);
  return Value::string(
      std::string(is_word ? prefix : "") +
      std::string(std::max<std::size_t>(text.size() - (is_word ? prefix.size() : 0), 4), '9'));
}

Value of_another_type(const Value& value) {
  if (value.is_string()) {
    return Value::integer(7);
  }
  if (value.is_array()) {
    return value.items().empty() ? Value::string("x") : value.items().front();
  }
  return Value::string(value.is_object() ? "x" : to_json(value));
}

std::vector<Value> other_texts(const Field& field, const std::string& text) {
  std::vector<std::string> texts{upper_case(text), to_lower_ascii(text), " " + text + " ", "   "};
  if (const std::optional<Date> day = Date::parse(std::string_view(text).substr(0, 10))) {
    const std::string date = day->to_string();
    texts = {date,
             date + "T09:30:00Z",
             date + "T23:30:00-05:00",
             date + "T09:30:00.123Z",
             date + "T09:30:00",
             date + " 09:30:00",
             "2001-02-03" + text.substr(10),
             "2141-02-03" + text.substr(10),
             "2041-02-30" + text.substr(10),
             "soon"};
  } else if (const std::size_t at = text.find('@'); at != std::string::npos) {
    append(texts, std::array{text.substr(0, at), text.substr(0, at) + "+tag" + text.substr(at),
                             text.substr(0, at) + "@invalid"});
  } else if (text.starts_with("https://")) {
    append(texts, std::array{"http" + text.substr(5), text.substr(8), text + "?a=1#b"});
  } else if (field.is_closed || field.is_reference) {
    texts.back() = kUnknown;
  } else {
    append(texts, std::array{"Zoë 日本 😀 " + text, text + "-_.1", "<b>" + text + "</b> & 50%",
                             "=" + text});
    // A handle has few characters that it may hold, and one refusal would hide the others.
    if (!contains(text, " ")) {
      append(texts, std::array{text + "1", "1" + text, text + "-a", text + "_a", text + ".a"});
    }
  }
  return mapped(texts, text_value);
}

std::optional<Value> contrary_of(const Value& value) {
  if (value.is_boolean()) {
    return Value::boolean(!value.as_boolean());
  }
  if (value.is_number()) {
    return Value::integer(987'654);
  }
  return value.is_string() ? std::optional(Value::string("probe_chosen")) : std::nullopt;
}

Value random_value(const Field& field, const Value& current, std::mt19937_64& random) {
  constexpr std::array<std::string_view, 12> kPieces{"a", "Z", "7",     " ", "-", "é",
                                                     "'", ",", "stone", "/", "%", "."};
  if (!field.choices.empty() && (field.is_closed || field.is_reference || random() % 2 == 0)) {
    return field.choices[random() % field.choices.size()];
  }
  if (current.is_boolean()) {
    return Value::boolean(random() % 2 == 0);
  }
  if (current.is_number() && !field.is_reference) {
    const std::uint64_t whole = random() % (std::uint64_t{4} << (random() % 10));
    return Value::number_from_text(field.takes_fractions
                                       ? fmt::format("{}.{:02}", whole, random() % 100)
                                       : std::to_string(whole));
  }
  if (!current.is_string() || field.is_closed || field.is_reference) {
    return current;
  }
  std::string text;
  for (std::uint64_t count = random() % 6; count > 0; --count) {
    text += kPieces.at(random() % kPieces.size());
  }
  return Value::string(text + text_of(current));
}

}  // namespace semproof::probing
