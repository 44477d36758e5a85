#include "gates/traffic/session/replay.h"

#include <fmt/core.h>

#include <array>
#include <unordered_map>
#include <unordered_set>

#include "gates/traffic/session/variables.h"
#include "ledgers/traffic/identifiers.h"
#include "ledgers/traffic/secrets.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/schema/uri.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {
namespace {

/// A shorter value, such as the id 7, is recognised only where a name says what it is.
constexpr std::size_t kMinEmbeddedBytes = 8;
/// How many answers that gave one value are remembered.
constexpr std::size_t kMaxSources = 16;

bool is_token_character(char c) { return is_word_character(c) || c == '-'; }

/// `order` for `orders`, `order_id` and `orderIds`.
std::string noun_of(std::string_view name) {
  std::string noun = to_lower_ascii(name);
  for (const std::string_view ending : {"s", "id", "_", "-"}) {
    noun.resize(noun.size() - (noun.ends_with(ending) ? ending.size() : 0));
  }
  return noun;
}

bool names_generated_value(std::string_view name) {
  return is_identifier_name(name) || is_secret_name(name) || is_cursor_name(name);
}

/// Where an answer gave a value.
struct Source {
  std::size_t step = 0;
  Capture capture{};  ///< Without a name until a request uses the value.
  Value value{};
  std::string name{};  ///< Of its member, header or parameter.
  std::string noun{};  ///< What it is the id of, as far as the names tell.
};

class Rebinder {
 public:
  explicit Rebinder(std::string origin) : origin_(std::move(origin)) {
    scenario_.is_replay = true;
    scenario_.variables["origin"] = Value::string(origin_);
  }

  void add(const Exchange& old) {
    Step step{.name = old.step,
              .location = old.location,
              .method = old.method,
              .path = rebound_target(old.target),
              .headers = rebound_headers(old.request_headers),
              .auth = Step::Auth::kNone};
    if (old.request.is_json()) {
      step.json = rebound(old.request.json, "");
    } else if (old.request.state == Body::State::kBinary) {
      step.raw = old.request.bytes;
    } else if (old.request.state != Body::State::kEmpty) {
      step.raw = rebound_text(old.request.bytes, "");
    }
    scenario_.steps.push_back(std::move(step));
    learn(old);
  }

  Scenario finish() { return std::move(scenario_); }

 private:
  void offer(Source source) {
    const std::string text = text_of(source.value);
    const bool is_opaque = text.size() >= kMinEmbeddedBytes && !contains(text, " ") &&
                           any_of(text, unicode::is_digit<char>) && !sent_.contains(text);
    const bool is_named = names_generated_value(source.name) || source.capture.last_segment;
    if (text.empty() || !(is_named || is_opaque || text.starts_with(kRedacted))) {
      return;
    }
    std::vector<Source>& sources = sources_[text];
    // A placeholder stands for a new value at each login; an id keeps its first meaning.
    if (text.starts_with(kRedacted)) {
      sources.clear();
    }
    if (sources.size() < kMaxSources) {
      source.step = scenario_.steps.size() - 1;
      sources.push_back(std::move(source));
    }
  }

  void offer_parts_of_url(std::string_view text, const std::string& source) {
    const std::string_view url = url_in(text);
    for (const auto& [name, value] : query_of(url)) {
      offer({.capture = {.source = source, .parameter = name},
             .value = Value::string(value),
             .name = name});
    }
    const std::vector<std::string_view> segments = words(url.substr(0, url.find('?')), "/");
    if (segments.size() > 1 &&
        (source == "location" || segments.back().size() >= kMinEmbeddedBytes) &&
        any_of(segments.back(), unicode::is_digit<char>)) {
      offer({.capture = {.source = source, .last_segment = true},
             .value = Value::string(schema::percent_decode(segments.back())),
             .name = "id",
             .noun = noun_of(segments[segments.size() - 2])});
    }
  }

  void learn(const Value& value, const std::string& pointer, const std::string& name,
             const std::string& holder) {
    if (!url_in(value.as_string()).empty()) {
      offer_parts_of_url(value.as_string(), pointer);
    } else if (value.is_string() || value.is_number()) {
      const std::string noun = noun_of(name);
      offer({.capture = {.source = pointer},
             .value = value,
             .name = name,
             .noun = noun.empty() ? holder : noun});
    }
    std::size_t index = 0;
    for (const Value& item : value.items()) {
      learn(item, append_pointer(pointer, index++), name, holder);
    }
    for (const Member& member : value.members()) {
      learn(member.value, append_pointer(pointer, member.key), member.key, holder);
    }
  }

  void learn(const Exchange& old) {
    std::vector<std::string_view> segments = words(old.path(), "/");
    std::erase_if(segments, [](auto each) { return any_of(each, unicode::is_digit<char>); });
    learn(old.response.json, "", "", segments.empty() ? "" : noun_of(segments.back()));
    for (const auto& [name, value] : old.headers) {
      if (!url_in(value).empty()) {
        offer_parts_of_url(value, name);
      } else if (names_generated_value(name)) {
        offer({.capture = {.source = name}, .value = Value::string(value), .name = name});
      }
    }
  }

  /// `name` is the member or parameter that holds the text, or the segment before it in a path.
  Source* source_of(const std::string& text, std::string_view name, bool is_in_path) {
    const auto known = sources_.find(text);
    if (known == sources_.end()) {
      sent_.insert(text);
      return nullptr;
    }
    std::vector<Source>& sources = known->second;
    const bool is_version = name.starts_with("if-");
    if (text.size() >= kMinEmbeddedBytes && !is_version) {
      return &sources.front();
    }
    // Each table counts from 1, so order 1 is not customer 1.
    const auto fits = [&](const Source& source) {
      return is_version             ? source.name == "etag"
             : is_cursor_name(name) ? is_cursor_name(source.name)
                                    : is_identifier_name(source.name);
    };
    if (!is_in_path && !is_version && !is_identifier_name(name) && !is_cursor_name(name)) {
      return first_of(sources, [&](const Source& source) { return source.name == name; });
    }
    Source* same_noun = first_of(sources, [&](const Source& source) {
      return fits(source) && source.noun == noun_of(name);
    });
    return same_noun != nullptr ? same_noun : first_of(sources, fits);
  }

  std::string variable_for(Source& source) {
    if (source.capture.name.empty()) {
      std::string word = source.name;
      std::erase_if(word, [](char c) { return !is_word_character(c); });
      source.capture.name = fmt::format("given{}_{}", scenario_.variables.size(), word);
      scenario_.variables[source.capture.name] = source.value;
      scenario_.steps[source.step].captures.push_back(source.capture);
    }
    return source.capture.name;
  }

  /// With each long id inside it rebound, and a variable for each secret that no answer gave.
  std::string rebound_tokens(std::string_view text) {
    std::string result;
    while (!text.empty()) {
      const std::size_t length =
          text.starts_with('%')
              ? 3
              : std::find_if_not(text.begin(), text.end(), is_token_character) - text.begin();
      const std::string token(text.substr(0, std::max<std::size_t>(length, 1)));
      if (Source* source =
              token.size() >= kMinEmbeddedBytes ? source_of(token, "", false) : nullptr) {
        result += variable_text(variable_for(*source));
      } else if (token.starts_with(kRedacted)) {
        const std::string name = token.substr(kRedacted.size());
        if (!holds(scenario_.secrets, name)) {
          scenario_.secrets.push_back(name);
        }
        result += variable_text(name);
      } else {
        result += token;
      }
      text.remove_prefix(token.size());
    }
    return result;
  }

  std::string rebound_text(const std::string& text, std::string_view name) {
    if (Source* source = source_of(text, name, false)) {
      // With spaces it is text, where it would otherwise take the type of a captured number.
      const std::string variable = variable_for(*source);
      return variable_text(source->value.is_number() ? " " + variable + " " : variable);
    }
    return rebound_tokens(origin_.empty() ? text : replace_all(text, origin_, "{{origin}}"));
  }

  Value rebound(const Value& value, std::string_view name) {
    if (value.is_string()) {
      return Value::string(rebound_text(text_of(value), name));
    }
    if (value.is_number()) {
      Source* source = is_identifier_name(name) || is_cursor_name(name)
                           ? source_of(text_of(value), name, false)
                           : nullptr;
      return source != nullptr && source->value.is_number()
                 ? Value::string(variable_text(variable_for(*source)))
                 : value;
    }
    Value result = value;
    for (Value& item : result.mutable_items()) {
      item = rebound(item, name);
    }
    for (Member& member : result.mutable_members()) {
      member.value = rebound(member.value, member.key);
    }
    return result;
  }

  std::string rebound_target(std::string_view target) {
    const auto rebound_part = [&](std::string_view part, std::string_view name, bool is_in_path) {
      Source* source = source_of(schema::percent_decode(part), name, is_in_path);
      return source != nullptr ? variable_text(variable_for(*source)) : rebound_tokens(part);
    };
    const std::size_t question = target.find('?');
    std::vector<std::string> parts;
    std::string_view previous;
    for (const std::string_view segment : split(target.substr(0, question), '/')) {
      parts.push_back(rebound_part(segment, std::exchange(previous, segment), true));
    }
    if (question == std::string_view::npos) {
      return join(parts, "/");
    }
    const auto rebound_pair = [&](std::string_view pair) {
      const std::size_t equals = pair.find('=');
      return equals == std::string_view::npos
                 ? rebound_tokens(pair)
                 : std::string(pair.substr(0, equals + 1)) +
                       rebound_part(pair.substr(equals + 1), pair.substr(0, equals), false);
    };
    return join(parts, "/") + "?" +
           join(mapped(split(target.substr(question + 1), '&'), rebound_pair), "&");
  }

  /// A header that was sent in several lines becomes one. HTTP/2 splits Cookie so (RFC
  /// 9113, 8.2.3).
  Pairs rebound_headers(const Pairs& recorded) {
    constexpr std::array<std::string_view, 7> kOfTransport{
        "host",          "content-length",   "connection", "accept-encoding", "transfer-encoding",
        "if-none-match", "if-modified-since"};
    Pairs headers;
    for (const auto& header : recorded) {
      const auto& [name, value] = header;
      if (name.starts_with(':') || holds(kOfTransport, name)) {
        continue;
      }
      const std::string text = value.starts_with("Bearer ")
                                   ? "Bearer " + rebound_text(value.substr(7), name)
                                   : rebound_text(value, name);
      if (auto* earlier =
              first_of(headers, [&](const auto& each) { return each.first == header.first; })) {
        earlier->second += (name == "cookie" ? "; " : ", ") + text;
      } else {
        headers.emplace_back(name, text);
      }
    }
    return headers;
  }

  std::string origin_;
  Scenario scenario_;
  std::unordered_map<std::string, std::vector<Source>> sources_;
  /// What the client said before any answer did, and so chose itself.
  std::unordered_set<std::string> sent_;
};

}  // namespace

Scenario replay_of(const std::vector<Exchange>& exchanges) {
  if (exchanges.empty()) {
    return {};
  }
  const Exchange* first =
      first_of(exchanges, [](const Exchange& each) { return each.response.is_json(); });
  const std::string& origin = (first != nullptr ? *first : exchanges.front()).origin;
  Rebinder rebinder(origin);
  for (const Exchange& old : exchanges) {
    // What went to another host is not this server's to answer, and may hold its credentials.
    if (!old.is_asset() && old.origin == origin) {
      rebinder.add(old);
    }
  }
  return rebinder.finish();
}

}  // namespace semproof::traffic
