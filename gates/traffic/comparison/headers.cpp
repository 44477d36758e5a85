#include "gates/traffic/comparison/headers.h"

#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <map>
#include <optional>

#include "gates/traffic/comparison/rules.h"
#include "gates/traffic/comparison/texts.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {
namespace {

enum class Weight : std::uint8_t { kWidens, kOtherValue, kOtherIfRepeated, kBreaks };

struct HeaderChange {
  Weight weight = Weight::kOtherValue;
  std::string reason{};
};

using Judged = std::optional<HeaderChange>;

/// A header's two values, which are both there and differ.
struct Values {
  std::string_view before;
  std::string_view after;
  const Answers& answers;
};

/// The parts of `a=1; b` or `a=1, b`, by their names in lower case.
std::map<std::string, std::string> parts_of(std::string_view text, std::string_view separators) {
  std::map<std::string, std::string> parts;
  for (const std::string_view part : words(text, separators)) {
    const std::size_t equals = part.find('=');
    if (!trim(part).empty()) {
      parts.emplace(to_lower_ascii(trim(part.substr(0, equals))),
                    equals == std::string_view::npos ? "" : trim(part.substr(equals + 1), " \""));
    }
  }
  return parts;
}

/// The names that `left` has and `right` lacks, in words.
std::string only_in(const std::map<std::string, std::string>& left,
                    const std::map<std::string, std::string>& right) {
  std::vector<std::string> names;
  for (const auto& [name, value] : left) {
    if (!right.contains(name)) {
      names.push_back(ticked(name));
    }
  }
  return list_in_words(names);
}

Judged judge_text(const Values& values) {
  return values.answers.noise.same_text(values.before, values.after) ? Judged() : HeaderChange{};
}

/// A URL's cursor is the server's own affair, and so is a counter in its path.
bool same_url(std::string_view before, std::string_view after, Noise& noise) {
  const auto essence = [&](std::string_view url, bool is_old) {
    std::string text;
    for (const std::string_view segment : split(url.substr(0, url.find('?')), '/')) {
      const bool is_counter = segment.size() < 8 && noise.identifiers(is_old).is_generated(segment);
      text.append(is_counter ? "{id}" : segment).append("/");
    }
    Pairs query = query_of(url);
    std::sort(query.begin(), query.end());
    for (const auto& [name, value] : query) {
      constexpr std::array<std::string_view, 7> kOpaque{"cursor", "token", "after", "before",
                                                        "state",  "nonce", "sig"};
      const std::string lower = to_lower_ascii(name);
      const bool is_opaque = any_of(kOpaque, [&](auto word) { return contains(lower, word); });
      text += " " + name + "=" + (is_opaque ? "" : value);
    }
    return text;
  };
  return noise.same_text(essence(before, true), essence(after, false));
}

Judged judge_location(const Values& values) {
  if (same_url(values.before, values.after, values.answers.noise)) {
    return std::nullopt;
  }
  if (contains(values.before, "://") && !contains(values.after, "://")) {
    return HeaderChange{Weight::kBreaks, "no longer an absolute URL"};
  }
  return HeaderChange{};
}

Judged judge_etag(const Values& values) {
  const bool is_weak = values.after.starts_with("W/");
  if (values.before.starts_with("W/") == is_weak) {
    return std::nullopt;
  }
  return is_weak ? HeaderChange{Weight::kBreaks, "a weak tag never satisfies `If-Match`"}
                 : HeaderChange{Weight::kWidens, "the tag is now strong"};
}

/// For a header of which only the presence counts.
Judged judge_nothing(const Values& /*values*/) { return std::nullopt; }

/// The targets of `<url>; rel="next", <url>; rel="last"`, by relation.
std::map<std::string, std::string> links_of(std::string_view text) {
  std::map<std::string, std::string> links;
  for (const std::string_view link : words(text, "<")) {
    const std::size_t end = link.find('>');
    if (end != std::string_view::npos) {
      const std::string relations = to_lower_ascii(parts_of(link.substr(end + 1), ";,")["rel"]);
      for (const std::string_view relation : words(relations)) {
        links.emplace(relation, link.substr(0, end));
      }
    }
  }
  return links;
}

Judged judge_links(const Values& values) {
  const auto old = links_of(values.before);
  const auto now = links_of(values.after);
  if (const std::string lost = only_in(old, now); !lost.empty()) {
    return HeaderChange{Weight::kBreaks, "it lost " + lost};
  }
  for (const auto& [relation, url] : old) {
    if (!same_url(url, now.at(relation), values.answers.noise)) {
      return HeaderChange{Weight::kOtherValue, ticked(relation) + " leads elsewhere"};
    }
  }
  const std::string gained = only_in(now, old);
  return gained.empty() ? Judged() : HeaderChange{Weight::kWidens, "it gained " + gained};
}

/// A list of what is allowed, in any order and case.
Judged judge_allowed(const Values& values) {
  const auto old = parts_of(values.before, ",");
  const auto now = parts_of(values.after, ",");
  if (const std::string lost = only_in(old, now); !lost.empty() && !now.contains("*")) {
    return HeaderChange{Weight::kBreaks, "it lost " + lost};
  }
  const std::string gained = only_in(now, old);
  return gained.empty() ? Judged() : HeaderChange{Weight::kWidens, "it gained " + gained};
}

Judged judge_origin(const Values& values) {
  const auto echoes = [](const Exchange& exchange, std::string_view value) {
    return header_value(exchange.request_headers, "origin") == value;
  };
  const Answers& answers = values.answers;
  if ((echoes(answers.before, values.before) && echoes(answers.after, values.after)) ||
      answers.noise.same_text(values.before, values.after)) {
    return std::nullopt;
  }
  if (values.after == "*") {
    // Browsers refuse a star in answer to a request with credentials.
    return header_value(answers.before.headers, "access-control-allow-credentials") == "true"
               ? HeaderChange{Weight::kBreaks, "a star does not cover requests with credentials"}
               : HeaderChange{Weight::kWidens};
  }
  return HeaderChange{echoes(answers.after, values.after) ? Weight::kOtherValue : Weight::kBreaks};
}

Judged judge_set(const Values& values) {
  return parts_of(values.before, ",") == parts_of(values.after, ",") ? Judged() : HeaderChange{};
}

Judged judge_caching(const Values& values) {
  const auto old = parts_of(values.before, ",");
  const auto now = parts_of(values.after, ",");
  const auto is_unshared = [](const auto& parts) {
    return parts.contains("no-store") || parts.contains("private");
  };
  const auto is_always_fresh = [](const auto& parts) {
    const auto age = parts.find("max-age");
    return parts.contains("no-store") || parts.contains("no-cache") ||
           (age != parts.end() && age->second == "0");
  };
  if (is_unshared(old) && !is_unshared(now) && !is_always_fresh(now)) {
    return HeaderChange{Weight::kBreaks, "a shared cache may now keep it"};
  }
  if (is_always_fresh(old) && !is_always_fresh(now) && now.contains("max-age")) {
    return HeaderChange{Weight::kBreaks, "a cache may now answer without asking"};
  }
  return old == now ? Judged() : HeaderChange{};
}

Judged judge_retry(const Values& values) {
  const std::optional<std::int64_t> old = parse_integer(values.before);
  const std::optional<std::int64_t> now = parse_integer(values.after);
  if (old.has_value() != now.has_value()) {
    return HeaderChange{Weight::kBreaks,
                        old ? "no longer a number of seconds" : "no longer a date"};
  }
  if (!old) {
    return judge_text(values);
  }
  if (*old > 0 && *now / 1000 == *old && *now % 1000 == 0) {
    return HeaderChange{Weight::kBreaks, "seconds became milliseconds"};
  }
  // What is left of a time window counts down.
  return std::abs(*old / 2 - *now / 2) <= 1 ? Judged() : HeaderChange{Weight::kOtherIfRepeated};
}

Judged judge_challenge(const Values& values) {
  const auto schemes_of = [](std::string_view text) {
    // Of `Bearer realm="a, b", Basic`, what stands outside quotes and is no parameter.
    std::string unquoted;
    const std::vector<std::string_view> pieces = split(text, '"');
    for (std::size_t at = 0; at < pieces.size(); at += 2) {
      unquoted += pieces[at];
    }
    std::map<std::string, std::string> schemes;
    for (const std::string_view part : words(unquoted, ",")) {
      const std::string_view word = trim(part).substr(0, trim(part).find(' '));
      if (!word.empty() && !contains(word, "=")) {
        schemes.emplace(to_lower_ascii(word), "");
      }
    }
    return schemes;
  };
  const std::string lost = only_in(schemes_of(values.before), schemes_of(values.after));
  if (!lost.empty()) {
    return HeaderChange{Weight::kBreaks, "it lost " + lost};
  }
  return contains(values.before, "nonce=") ? Judged() : judge_text(values);
}

Judged judge_disposition(const Values& values) {
  const auto type_of = [](std::string_view text) {
    return to_lower_ascii(trim(text.substr(0, text.find(';'))));
  };
  return type_of(values.before) != type_of(values.after) ? HeaderChange{Weight::kBreaks}
                                                         : judge_text(values);
}

struct KnownHeader {
  std::string_view name;
  Judged (*judge)(const Values&);
  Weight if_lost = Weight::kBreaks;
};

constexpr std::array<KnownHeader, 19> kKnownHeaders{{
    {"location", judge_location},
    {"etag", judge_etag},
    {"last-modified", judge_nothing},
    {"link", judge_links},
    {"allow", judge_allowed},
    {"access-control-allow-origin", judge_origin},
    {"access-control-allow-credentials", judge_allowed},
    {"access-control-allow-methods", judge_allowed},
    {"access-control-allow-headers", judge_allowed},
    {"access-control-expose-headers", judge_allowed},
    {"access-control-max-age", judge_text, Weight::kOtherValue},
    {"cache-control", judge_caching},
    {"expires", judge_text, Weight::kOtherValue},
    {"vary", judge_set, Weight::kOtherValue},
    {"retry-after", judge_retry},
    {"www-authenticate", judge_challenge},
    {"content-disposition", judge_disposition},
    {"content-range", judge_text},
    {"x-total-count", judge_text},
}};

Difference difference_of(const std::string& name, std::string_view before, std::string_view after,
                         HeaderChange change) {
  const auto [old, now] = excerpts(before, after);
  Difference difference{.rule = &kHeaderChanged,
                        .what = name,
                        .before = before.empty() ? "none" : old,
                        .after = after.empty() ? "none" : now,
                        .reason = std::move(change.reason)};
  if (change.weight == Weight::kBreaks) {
    difference.effect = Effect::kNarrowing;
    difference.level = Level::kMajor;
    return difference;
  }
  difference.effect = change.weight == Weight::kWidens ? Effect::kWidening : Effect::kSemantic;
  difference.topics = {{Topic::Kind::kValue, "header " + name}};
  if (change.weight == Weight::kOtherIfRepeated) {
    difference.without_repeat = WithoutRepeat::kNoise;
  }
  return difference;
}

void compare_header(const KnownHeader& header, const Answers& answers,
                    std::vector<Difference>& found) {
  const std::string old = header_value(answers.before.headers, header.name);
  const std::string now = header_value(answers.after.headers, header.name);
  if (old == now) {
    return;
  }
  const Judged change = old.empty() || now.empty()
                            ? HeaderChange{old.empty() ? Weight::kWidens : header.if_lost}
                            : header.judge({old, now, answers});
  if (change) {
    found.push_back(difference_of(std::string(header.name), old, now, *change));
  }
}

/// The attributes of each cookie that an answer sets, by its name. The value is left out.
std::map<std::string, std::string> cookies_of(const Exchange& exchange) {
  std::map<std::string, std::string> cookies;
  for (const auto& [name, value] : exchange.headers) {
    // Some tools write all the cookies in one header, a line for each.
    for (const std::string_view line :
         words(name == "set-cookie" ? value : std::string_view(), "\n")) {
      const std::size_t end = line.find(';');
      cookies[std::string(trim(line.substr(0, line.find('='))))] =
          end == std::string_view::npos ? "" : trim(line.substr(end + 1));
    }
  }
  return cookies;
}

Judged judge_cookie(const Values& values) {
  auto old = parts_of(values.before, ";");
  auto now = parts_of(values.after, ";");
  for (const char* guard : {"httponly", "secure", "partitioned"}) {
    if (old.contains(guard) && !now.contains(guard)) {
      return HeaderChange{Weight::kBreaks, "it lost " + ticked(guard)};
    }
  }
  for (const char* scope : {"samesite", "path", "domain"}) {
    if (to_lower_ascii(old[scope]) != to_lower_ascii(now[scope])) {
      return HeaderChange{Weight::kBreaks, "browsers send it with other requests"};
    }
    now[scope] = old[scope];
  }
  const bool expires_alike = values.answers.noise.same_text(old["expires"], now["expires"]);
  now["expires"] = old["expires"];
  return expires_alike && old == now ? Judged() : HeaderChange{};
}

void compare_cookies(const Answers& answers, std::vector<Difference>& found) {
  const auto old = cookies_of(answers.before);
  const auto now = cookies_of(answers.after);
  // A server need not set a cookie that the request has brought along.
  const auto only_brought_by = [](const Exchange& one, const Exchange& other,
                                  const std::string& name) {
    const auto brings = [&](const Exchange& exchange) {
      return parts_of(header_value(exchange.request_headers, "cookie"), ";,")
          .contains(to_lower_ascii(name));
    };
    return brings(one) && !brings(other);
  };
  const auto shown = [](const auto& cookie) { return cookie.first + "=…; " + cookie.second; };
  for (const auto& cookie : old) {
    const auto other = now.find(cookie.first);
    const std::string what = "set-cookie " + cookie.first;
    if (other == now.end()) {
      if (!only_brought_by(answers.after, answers.before, cookie.first)) {
        found.push_back(difference_of(what, shown(cookie), "", {Weight::kBreaks}));
      }
    } else if (const Judged change = judge_cookie({cookie.second, other->second, answers})) {
      found.push_back(difference_of(what, shown(cookie), shown(*other), *change));
    }
  }
  for (const auto& cookie : now) {
    if (!old.contains(cookie.first) &&
        !only_brought_by(answers.before, answers.after, cookie.first)) {
      found.push_back(
          difference_of("set-cookie " + cookie.first, "", shown(cookie), {Weight::kWidens}));
    }
  }
}

/// The charset that an answer names, unless it is the one that clients assume.
std::string unusual_charset(const Exchange& exchange) {
  const std::string charset =
      to_lower_ascii(parts_of(header_value(exchange.headers, "content-type"), ";")["charset"]);
  return charset == "utf-8" || charset == "utf8" ? "" : charset;
}

}  // namespace

std::vector<Difference> compare_headers(const Answers& answers,
                                        const std::vector<std::string>& watched) {
  const Exchange& before = answers.before;
  const Exchange& after = answers.after;
  std::vector<Difference> found;
  if (!before.media_type.empty() && after.response.state != Body::State::kEmpty) {
    const std::string old = header_value(before.headers, "content-type");
    const std::string now = header_value(after.headers, "content-type");
    if (before.media_type != after.media_type) {
      found.push_back({&kHeaderChanged, Effect::kNarrowing, Level::kMajor, "", "content-type",
                       before.media_type, after.media_type});
    } else if (old != now && unusual_charset(before) != unusual_charset(after)) {
      found.push_back(
          difference_of("content-type", old, now, {Weight::kBreaks, "another charset"}));
    }
  }
  for (const std::string& name : watched) {
    if (name != "set-cookie" &&
        !any_of(kKnownHeaders, [&](const KnownHeader& known) { return known.name == name; })) {
      compare_header({name, judge_text}, answers, found);
    }
  }
  // A 401 has other headers than a 404, and that it became one is a finding already.
  const bool is_alike =
      before.status == after.status || (before.status < 300 && after.status < 300);
  for (KnownHeader header : kKnownHeaders) {
    const bool is_watched = holds(watched, header.name);
    header.if_lost = is_watched ? Weight::kBreaks : header.if_lost;
    if (is_alike || is_watched) {
      compare_header(header, answers, found);
    }
  }
  if (is_alike) {
    compare_cookies(answers, found);
  }
  return found;
}

}  // namespace semproof::traffic
