#include "ledgers/traffic/things.h"

#include <array>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {
namespace {

/// Whether `orderId` or `order_no` is the id among `orders`, and `category_id` among `categories`.
bool is_named_after(std::string_view name, std::string_view collection) {
  if (name.size() < 5 || collection.size() < 3 || name.substr(0, 3) != collection.substr(0, 3)) {
    return false;
  }
  std::string letters = to_lower_ascii(name);
  std::erase(letters, '_');
  std::string plural = to_lower_ascii(collection);
  std::erase_if(plural, [](char c) { return c == '_' || c == '-'; });
  constexpr std::array<std::string_view, 7> kEndings{"uuid", "id",  "number", "no",
                                                     "ref",  "key", "code"};
  return any_of(kEndings, [&](std::string_view ending) {
    if (!letters.ends_with(ending) || letters.size() < ending.size() + 3) {
      return false;
    }
    const std::size_t stem = letters.size() - ending.size() - 1;
    return plural.starts_with(letters.substr(0, stem)) && plural.size() <= stem + 3;
  });
}

}  // namespace

std::string_view scalar_text(const Value& value) {
  return value.is_number() ? value.number_text() : value.as_string();
}

const Member* id_member(const Value& object, std::string_view collection) {
  constexpr std::array<std::string_view, 7> kIds{"id", "_id", "ID", "Id", "uuid", "uid", "guid"};
  constexpr std::array<std::string_view, 4> kHandles{"ref", "reference", "slug", "handle"};
  const Member* named = nullptr;
  const Member* handle = nullptr;
  for (const Member& member : object.members()) {
    if (scalar_text(member.value).empty()) {
      continue;
    }
    if (holds(kIds, member.key)) {
      return &member;
    }
    if (named == nullptr && is_named_after(member.key, collection)) {
      named = &member;
    } else if (handle == nullptr && holds(kHandles, member.key)) {
      handle = &member;
    }
  }
  return named != nullptr ? named : handle;
}

std::string thing_name(std::string_view collection, std::string_view id) {
  const bool stands_alone = id.size() >= 8 && any_of(id, [](char c) {
                              return unicode::is_digit(c) || (c >= 'A' && c <= 'Z');
                            });
  return stands_alone || id.empty() ? std::string(id)
                                    : std::string(collection).append("/").append(id);
}

std::string thing_name(const Value& object, std::string_view collection) {
  const Member* id = id_member(object, collection);
  return id == nullptr ? "" : thing_name(collection, scalar_text(id->value));
}

std::string_view collection_of(std::string_view path, const Identifiers& identifiers) {
  std::vector<std::string_view> segments = words(path, "/");
  while (!segments.empty() && (identifiers.is_generated(segments.back()) ||
                               all_of(segments.back(), unicode::is_digit<char>))) {
    segments.pop_back();
  }
  // `/orders.csv` lists the same things as `/orders`.
  return segments.empty() ? "" : segments.back().substr(0, segments.back().find('.'));
}

std::string answered_id(const Exchange& exchange, std::string_view collection) {
  const Value& body = exchange.response.json;
  const Member* id = id_member(body, collection);
  for (const Member& wrapper : body.members()) {
    if (id == nullptr && wrapper.key != "meta") {
      id = id_member(wrapper.value, collection);
    }
  }
  if (id != nullptr) {
    return std::string(scalar_text(id->value));
  }
  const std::string location = header_value(exchange.headers, "location");
  const std::vector<std::string_view> segments =
      words(std::string_view(location).substr(0, location.find('?')), "/");
  return segments.empty() || exchange.status / 100 != 2 ? "" : std::string(segments.back());
}

}  // namespace semproof::traffic
