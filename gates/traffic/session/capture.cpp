#include "gates/traffic/session/capture.h"

#include <array>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/schema/uri.h"

namespace semproof::traffic {
namespace {

const Value* find_in_body(const Capture& capture, const Value& body) {
  const std::string_view pointer = capture.source;
  const std::size_t star = pointer.find("/*");
  if (!capture.where.is_object() || star == std::string_view::npos) {
    return resolve_pointer(body, pointer);
  }
  const Value* list = resolve_pointer(body, pointer.substr(0, star));
  for (const Value& row : list != nullptr ? list->items() : std::span<const Value>()) {
    if (all_of(capture.where.members(),
               [&](const Member& wanted) { return row[wanted.key] == wanted.value; })) {
      return resolve_pointer(row, pointer.substr(star + 2));
    }
  }
  return nullptr;
}

std::optional<Value> part_of_url(const Capture& capture, std::string_view url) {
  if (capture.last_segment) {
    const std::vector<std::string_view> segments = words(url.substr(0, url.find('?')), "/");
    return segments.empty() ? std::nullopt
                            : std::optional(Value::string(schema::percent_decode(segments.back())));
  }
  for (const auto& [name, value] : query_of(url)) {
    if (name == capture.parameter) {
      return Value::string(value);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Value> Capture::find_in(const Exchange& exchange) const {
  const Value header = Value::string(is_of_header() ? header_value(exchange.headers, source) : "");
  const Value* value = is_of_header() ? &header : find_in_body(*this, exchange.response.json);
  if (value == nullptr || (is_of_header() && header.as_string().empty())) {
    return std::nullopt;
  }
  return parameter.empty() && !last_segment ? *value
                                            : part_of_url(*this, url_in(value->as_string()));
}

std::string_view url_in(std::string_view text) {
  if (!text.starts_with('<')) {
    const bool is_url = text.starts_with('/') || text.starts_with('?') ||
                        text.starts_with("http://") || text.starts_with("https://");
    return is_url ? text : "";
  }
  for (const std::string_view link : words(text, "<")) {
    const std::size_t end = link.find('>');
    if (end != std::string_view::npos && contains(link.substr(end), "next")) {
      return link.substr(0, end);
    }
  }
  return "";
}

bool is_cursor_name(std::string_view name) {
  constexpr std::array<std::string_view, 7> kWhole{"after",    "before", "next",    "prev",
                                                   "previous", "marker", "bookmark"};
  constexpr std::array<std::string_view, 7> kParts{
      "cursor", "pagetoken", "nexttoken", "nextpage", "continu", "startingafter", "skiptoken"};
  std::string letters = to_lower_ascii(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return holds(kWhole, letters) ||
         any_of(kParts, [&](std::string_view part) { return contains(letters, part); });
}

}  // namespace semproof::traffic
