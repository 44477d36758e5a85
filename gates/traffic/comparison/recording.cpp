#include "gates/traffic/comparison/recording.h"

#include <unordered_map>

#include "ledgers/traffic/har.h"
#include "ledgers/traffic/secrets.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/document/writer.h"

namespace semproof::traffic {
namespace {

std::vector<Exchange> read_redacted(const Document& document) {
  std::vector<Exchange> exchanges = read_har(document);
  redact_all(exchanges);
  return exchanges;
}

std::uint64_t hash_abstractly(const Value& value, std::string_view name,
                              const Identifiers& identifiers, bool exact) {
  if (!value.is_array() && !value.is_object()) {
    const std::string text = value.is_string() ? std::string(value.as_string()) : to_json(value);
    return hash_bytes(!exact && is_identifier_name(name) ? identifiers.shape_of(text)
                                                         : identifiers.abstract(text).text);
  }
  std::uint64_t hash = 0;
  for (const Value& item : value.items()) {
    hash = hash_combine(hash, hash_abstractly(item, name, identifiers, exact));
  }
  for (const Member& member : value.members()) {
    hash += hash_combine(hash_bytes(member.key),
                         hash_abstractly(member.value, member.key, identifiers, exact));
  }
  return hash;
}

/// From the surest sign that two requests are the same to the weakest.
enum class Sign : std::uint8_t { kStep, kCommentAndShape, kSameShortIds, kShape, kCommentAndRoute };

std::string key_of(const Exchange& exchange, const Identifiers& identifiers, Sign sign) {
  if (sign == Sign::kStep) {
    return exchange.step;
  }
  if (sign == Sign::kCommentAndShape || sign == Sign::kCommentAndRoute) {
    if (exchange.step.empty()) {
      return "";
    }
    return exchange.step + "\n" +
           (sign == Sign::kCommentAndShape
                ? key_of(exchange, identifiers, Sign::kShape)
                : exchange.method + identifiers.shape_of(exchange.path()));
  }
  const bool exact = sign == Sign::kSameShortIds;
  Pairs query = query_of(exchange.target);
  std::sort(query.begin(), query.end());
  std::string key =
      exchange.method + " " +
      (exact ? identifiers.abstract(exchange.path()).text : identifiers.shape_of(exchange.path()));
  for (const auto& [name, value] : query) {
    key += name == "_" ? "" : "\n" + name + "=" + identifiers.abstract(value).text;
  }
  return key + "\n" +
         (exchange.request.is_json()
              ? to_hex(hash_abstractly(exchange.request.json, "", identifiers, exact))
              : identifiers.abstract(without_boundary(exchange.request.bytes)).text);
}

}  // namespace

Recording::Recording(const Document& document)
    : file(document.name),
      exchanges(read_redacted(document)),
      identifiers(exchanges),
      is_own(document.root["log"]["creator"]["name"].as_string() == "semproof") {}

std::vector<Pair> pair_exchanges(const Recording& before, const Recording& after) {
  std::vector<Pair> pairs;
  for (const Exchange& exchange : after.exchanges) {
    if (!exchange.is_asset()) {
      pairs.emplace_back(nullptr, &exchange);
    }
  }
  std::vector<bool> taken =
      mapped(before.exchanges, [](const Exchange& each) { return each.is_asset(); });
  for (const Sign sign : {before.is_own && after.is_own ? Sign::kStep : Sign::kCommentAndShape,
                          Sign::kSameShortIds, Sign::kShape, Sign::kCommentAndRoute}) {
    // Each list is kept in reverse, so that its earliest exchange is at the back.
    std::unordered_map<std::string, std::vector<const Exchange*>> waiting;
    for (auto old = before.exchanges.rbegin(); old != before.exchanges.rend(); ++old) {
      if (!taken[old->index]) {
        waiting[key_of(*old, before.identifiers, sign)].push_back(&*old);
      }
    }
    waiting.erase("");
    for (Pair& pair : pairs) {
      const auto match = pair.first != nullptr || waiting.empty()
                             ? waiting.end()
                             : waiting.find(key_of(*pair.second, after.identifiers, sign));
      if (match != waiting.end() && !match->second.empty()) {
        pair.first = match->second.back();
        match->second.pop_back();
        taken[pair.first->index] = true;
      }
    }
  }
  for (const Exchange& exchange : before.exchanges) {
    if (!taken[exchange.index]) {
      pairs.emplace_back(&exchange, nullptr);
    }
  }
  return pairs;
}

}  // namespace semproof::traffic
