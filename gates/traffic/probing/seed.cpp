#include "gates/traffic/probing/seed.h"

#include <fmt/core.h>

#include "gates/traffic/session/client.h"
#include "ledgers/traffic/identifiers.h"
#include "validator/base/date.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/unicode/ascii.h"

namespace semproof::probing {
namespace {

using traffic::Pairs;
using traffic::text_of;
using Place = Field::Place;

constexpr std::size_t kFreshCharacters = 4;
constexpr std::size_t kMaxFields = 200;
constexpr std::string_view kForm = "application/x-www-form-urlencoded";
constexpr std::string_view kMultipart = "multipart/form-data";

void set_in(Value& parent, std::span<const std::string> tokens, const std::optional<Value>& value) {
  const auto index = static_cast<std::size_t>(parse_integer(tokens.front()).value_or(-1));
  const bool is_item = index < parent.items().size();
  Value* child = is_item ? &parent.mutable_items()[index] : parent.find(tokens.front());
  if (tokens.size() > 1) {
    if (child != nullptr) {
      set_in(*child, tokens.subspan(1), value);
    }
  } else if (value && child != nullptr) {
    *child = *value;
  } else if (value && parent.is_object()) {
    parent.set(tokens.front(), *value);
  } else if (parent.is_object()) {
    parent.erase(tokens.front());
  }
}

void set_in(Pairs& pairs, const Field& field, const std::optional<Value>& value) {
  std::erase_if(pairs, [&](const auto& pair) {
    return to_lower_ascii(pair.first) == to_lower_ascii(field.key);
  });
  if (!value) {
    return;
  }
  if (!value->is_array()) {
    pairs.emplace_back(field.key, text_of(*value));
  } else if (!field.separator.empty()) {
    pairs.emplace_back(field.key, join(mapped(value->items(), text_of), field.separator));
  } else {
    for (const Value& item : value->items()) {
      pairs.emplace_back(field.key, text_of(item));
    }
  }
}

bool is_date(std::string_view text) { return Date::parse(text.substr(0, 10)).has_value(); }

Field field_of(Place place, std::string key, std::string name, Value value) {
  const std::string_view text = value.as_string();
  Field field{place, std::move(key), std::move(name)};
  field.takes_fractions = value.is_number() && !value.as_number().is_integer();
  field.is_closed = is_date(text);
  field.is_reference =
      contains(text, "{{") || (traffic::is_identifier_name(field.name) && !value.is_array());
  field.value = std::move(value);
  return field;
}

/// In a query or a path everything is text, and `20` is meant as a number.
Value typed(const std::string& text) {
  if (text == "true" || text == "false") {
    return Value::boolean(text == "true");
  }
  return Number::parse(text) ? Value::number_from_text(text) : Value::string(text);
}

void add_fields(const Value& value, const std::string& pointer, const std::string& name,
                std::vector<Field>& fields) {
  if (fields.size() >= kMaxFields) {
    return;
  }
  fields.push_back(field_of(Place::kBody, pointer, name, value));
  if (!value.items().empty()) {
    add_fields(value.items().front(), pointer + "/0", name, fields);
  }
  for (const Member& member : value.members()) {
    add_fields(member.value, append_pointer(pointer, member.key), member.key, fields);
  }
}

std::string media_type_of(const Step& step) {
  const auto* header = first_of(
      step.headers, [](const auto& each) { return to_lower_ascii(each.first) == "content-type"; });
  return header != nullptr ? traffic::media_type_of(header->second) : "";
}

}  // namespace

std::string Field::label() const {
  if (place != Place::kBody) {
    return name;
  }
  return key.empty() ? "the body" : key.substr(1);
}

Step with(Step step, const Field& field, const std::optional<Value>& value) {
  if (field.place == Place::kQuery || field.place == Place::kHeader) {
    set_in(field.place == Place::kQuery ? step.query : step.headers, field, value);
  } else if (field.place == Place::kPath) {
    std::vector<std::string_view> segments = split(step.path, '/');
    const std::string text = text_of(value.value_or(Value()));
    const std::string segment = contains(text, "{{") ? text : percent_encode(text);
    segments.at(static_cast<std::size_t>(parse_integer(field.key).value_or(0))) = segment;
    step.path = join(segments, "/");
  } else if (field.key.empty()) {
    step.json = value;
  } else if (const auto tokens = split_pointer(field.key); tokens && step.json) {
    set_in(*step.json, *tokens, value);
  }
  return step;
}

std::vector<Field> fields_of(const Step& step) {
  std::vector<Field> fields;
  const std::vector<std::string_view> segments = split(step.path, '/');
  for (std::size_t index = 1; index < segments.size(); ++index) {
    const std::string segment(segments[index]);
    if (contains(segment, "{{") ||
        count_of(segment, unicode::is_digit<char>) * 2 > segment.size()) {
      fields.push_back(field_of(Place::kPath, std::to_string(index), "id", typed(segment)));
    }
  }
  for (const auto& [name, value] : step.query) {
    fields.push_back(field_of(Place::kQuery, name, name, typed(value)));
  }
  for (const auto& [name, value] : step.headers) {
    const std::string lower = to_lower_ascii(name);
    if (!traffic::is_credential(name) &&
        (lower.starts_with("x-") || lower.starts_with("if-") || contains(lower, "idempotency"))) {
      fields.push_back(field_of(Place::kHeader, name, name, Value::string(value)));
    }
  }
  if (step.json) {
    add_fields(*step.json, "", "", fields);
  }
  return fields;
}

std::string freshened(std::string_view text, std::uint64_t serial) {
  const std::size_t end = std::min(text.find('@'), text.size());
  std::string head(text.substr(0, end));
  if (head.size() < kFreshCharacters) {
    head.resize(kFreshCharacters, head.empty() ? 'a' : head.back());
  }
  const bool is_hex = all_of(head, [](char c) { return unicode::is_hex_digit(c) || c == '-'; }) &&
                      head.size() >= 16;
  std::size_t left = kFreshCharacters;
  for (auto at = head.rbegin(); at != head.rend() && left > 0; ++at) {
    if (unicode::is_alphanumeric(*at)) {
      const char first = is_hex || unicode::is_digit(*at) ? '0' : (*at >= 'a' ? 'a' : 'A');
      const std::uint64_t radix = first == '0' ? 10 : 26;
      *at = static_cast<char>(first + static_cast<char>(serial % radix));
      serial /= radix;
      --left;
    }
  }
  return head.append(text.substr(end));
}

void freshen(Value& value, std::string_view name, const std::set<std::string>& names,
             std::uint64_t& serial) {
  if (value.is_string() && !contains(value.as_string(), "{{") &&
      names.contains(std::string(name))) {
    value = Value::string(freshened(value.as_string(), ++serial));
  }
  for (Value& item : value.mutable_items()) {
    freshen(item, name, names, serial);
  }
  for (Member& member : value.mutable_members()) {
    freshen(member.value, member.key, names, serial);
  }
}

void freshen(Step& step, const std::set<std::string>& names, std::uint64_t& serial) {
  if (step.json && !names.empty()) {
    freshen(*step.json, "", names, serial);
  }
  for (auto& [name, value] : step.headers) {
    if (contains(to_lower_ascii(name), "idempotency") && !value.empty() && !contains(value, "{{")) {
      value = freshened(value, ++serial);
    }
  }
}

Step encoded(Step step) {
  const std::string type = step.json ? media_type_of(step) : "";
  if (type != kForm && type != kMultipart) {
    return step;
  }
  Pairs pairs;
  for (const Member& member : step.json->members()) {
    set_in(pairs, {.key = member.key}, member.value);
  }
  step.json.reset();
  if (type == kForm) {
    const auto encode = [](const auto& pair) {
      return percent_encode(pair.first) + "=" +
             (contains(pair.second, "{{") ? pair.second : percent_encode(pair.second));
    };
    step.raw = join(mapped(pairs, encode), "&");
    return step;
  }
  std::string body;
  for (const auto& [name, value] : pairs) {
    body += fmt::format(
        "--probe-part\r\nContent-Disposition: form-data; name=\"{}\"{}\r\n\r\n{}\r\n", name,
        contains(to_lower_ascii(name), "file") ? "; filename=\"probe.txt\"" : "", value);
  }
  step.raw = body + "--probe-part--\r\n";
  return with_header(std::move(step), "content-type",
                     std::string(kMultipart) + "; boundary=probe-part");
}

Step decoded(Step step) {
  if (const std::size_t question = step.path.find('?'); question != std::string::npos) {
    Pairs query = traffic::query_of(step.path);
    append(query, step.query);
    step.query = std::move(query);
    step.path.resize(question);
  }
  if (step.raw && media_type_of(step) == kForm) {
    step.json = Value::object();
    for (const auto& [name, value] : traffic::query_of("?" + *step.raw)) {
      step.json->set(name, Value::string(value));
    }
    step.raw.reset();
  }
  return step;
}

Step as_identity(Step step, const std::string& identity) {
  std::erase_if(step.headers,
                [](const auto& header) { return traffic::is_credential(header.first); });
  step.identity = identity;
  step.auth = identity == traffic::kAnonymous ? Step::Auth::kNone : Step::Auth::kUsual;
  return step;
}

Step with_header(Step step, const std::string& name, const std::string& value) {
  set_in(step.headers, {.key = name}, Value::string(value));
  return step;
}

std::vector<std::string> parameters_of(const Step& step) {
  std::vector<std::string> names = mapped(step.query, [](const auto& each) { return each.first; });
  sort_distinct(names);
  return names;
}

std::uint64_t signature_of(const Step& step) {
  std::uint64_t hash = hash_bytes(
      fmt::format("{} {} {} {}", step.method, step.path, step.identity, step.raw.value_or("")));
  for (const Pairs* pairs : {&step.query, &step.headers}) {
    for (const auto& [name, value] : *pairs) {
      hash = hash_combine(hash, hash_bytes(name + "=" + value));
    }
  }
  return hash_combine(hash_combine(hash, step.json ? step.json->hash() : 0),
                      static_cast<std::uint64_t>(step.auth));
}

bool is_below(std::string_view path, std::string_view prefix) {
  return consume(path, prefix) && (path.empty() || path.starts_with('/'));
}

}  // namespace semproof::probing
