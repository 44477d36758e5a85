#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "validator/document/value.h"

namespace semproof::traffic {

using Pairs = std::vector<std::pair<std::string, std::string>>;

/// The identity of a request without credentials.
inline constexpr std::string_view kAnonymous = "anonymous";

struct Body {
  enum class State : std::uint8_t {
    kEmpty,
    kJson,
    kText,
    kBinary,
    kMalformed,  ///< It claims to be JSON, and is not.
    kMissing,    ///< The recording left it out.
    kTruncated,  ///< The recording has only its start.
  };
  State state = State::kEmpty;
  Value json{};
  std::string bytes{};  ///< For JSON, only where its spelling is to be kept.
  std::string fault{};  ///< Why it does not parse.

  /// Sorts bytes by what they are. `media_type` has no parameters.
  static Body of(std::string bytes, std::string_view media_type);
  [[nodiscard]] bool is_json() const { return state == State::kJson; }
  [[nodiscard]] bool is_unknown() const {
    return state == State::kMissing || state == State::kTruncated;
  }
};

/// One request with its response.
struct Exchange {
  std::size_t index = 0;  ///< In its file.
  Location location{};
  std::string step{};       ///< Its name in a scenario; a HAR entry's `comment`.
  std::string method{};     ///< Empty where only the response is known.
  std::string origin{};     ///< `https://host:port`
  std::string target{};     ///< The path and the query, as sent.
  Pairs request_headers{};  ///< Names are in lower case.
  Body request{};
  int status = 0;  ///< 0 if it is unknown, or no answer came.
  Pairs headers{};
  std::string media_type{};
  Body response{};
  /// Who asked: a name that is the same in each run, or `kAnonymous`. Empty if it is not known.
  std::string identity{};
  std::optional<std::int64_t> sent_at{};  ///< In milliseconds since 1970.

  [[nodiscard]] std::string_view path() const;
  /// Its step, or else its request line.
  [[nodiscard]] std::string name() const;
  /// A script, a style sheet, an image or a font that a browser fetched.
  [[nodiscard]] bool is_asset() const;
};

/// The values of a header, joined by commas. `name` is in lower case.
std::string header_value(const Pairs& headers, std::string_view name);
/// `application/json` for `Application/JSON; charset=utf-8`.
std::string media_type_of(std::string_view content_type);
/// The decoded names and values after a target's `?`.
Pairs query_of(std::string_view target);
/// The scheme, host and port of a URL, and the rest.
std::pair<std::string, std::string> split_url(std::string_view url);

/// A multipart body with a fixed boundary in place of its random one; any other body as it is.
std::string without_boundary(std::string_view bytes);

/// An error code in a response.
struct CodeSite {
  std::string code;
  std::string pointer;
  bool of_row = false;  ///< It belongs to a row of a batch, or to one of several errors.
};

/// Whether a request is GraphQL.
bool is_graphql(const Exchange& exchange);
/// Whether a request may change what the server keeps.
bool is_write(const Exchange& exchange);
/// Whether a response says no: by its status, by `success: false`, or by GraphQL's `errors`.
bool is_refusal(const Exchange& exchange);
/// Whether a body answers several records at once, a row for each.
bool is_batch(const Value& body);
/// Whether a request only asks for a list. The page that it gets may count what succeeded and what
/// failed, as a list of jobs does, and is still no batch.
bool asks_for_page(const Exchange& exchange);
/// The error codes of a response, wherever they sit; its own comes first.
std::vector<CodeSite> error_codes(const Exchange& exchange);

}  // namespace semproof::traffic
