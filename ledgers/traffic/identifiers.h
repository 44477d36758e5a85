#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "ledgers/traffic/exchange.h"
#include "ledgers/traffic/moments.h"

namespace semproof::traffic {

/// `id`, `owner_id`, `userIds`, `etag`.
bool is_identifier_name(std::string_view name);

/// Whether one generator could have made both: two UUIDs, two counters, or two texts with one
/// prefix and alphabet and about one length.
bool have_one_format(std::string_view left, std::string_view right);

/// A text with what differs from run to run taken out.
struct Template {
  std::string text{};  ///< With `<id>`, `<time>`, `<secret>` and `<origin>`.
  std::vector<std::string> identifiers{};
  std::vector<Moment> times{};
};

/// The identifiers that a server made up during one recording.
class Identifiers {
 public:
  Identifiers() = default;
  explicit Identifiers(const std::vector<Exchange>& exchanges);

  void learn(const Exchange& exchange);
  /// `name` is that of the member which holds the value.
  void learn(const Value& value, std::string_view name);
  /// For a value that is known to differ from run to run, whatever it is called.
  void add(std::string_view identifier) { known_.emplace(identifier); }

  /// Whether the whole text is an identifier, however short.
  [[nodiscard]] bool is_generated(std::string_view text) const;

  [[nodiscard]] Template abstract(std::string_view text) const;
  /// The path with `{id}` for each identifier, short ones included.
  [[nodiscard]] std::string shape_of(std::string_view path) const;

 private:
  std::unordered_set<std::string> known_;
  std::string origin_;
  bool origin_answers_json_ = false;
};

}  // namespace semproof::traffic
