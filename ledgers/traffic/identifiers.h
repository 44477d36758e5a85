#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "ledgers/traffic/exchange.h"

namespace semproof::traffic {

/// `id`, `owner_id`, `userIds`, `etag`.
bool is_identifier_name(std::string_view name);

/// A text with what differs from run to run taken out.
struct Template {
  std::string text{};  ///< With `<id>`, `<time>`, `<secret>` and `<origin>`.
  std::vector<std::string> identifiers{};
};

/// The identifiers that a server made up during one recording.
class Identifiers {
 public:
  Identifiers() = default;
  explicit Identifiers(const std::vector<Exchange>& exchanges);

  void learn(const Exchange& exchange);

  [[nodiscard]] Template abstract(std::string_view text) const;
  /// The path with `{id}` for each identifier, short ones included.
  [[nodiscard]] std::string shape_of(std::string_view path) const;

 private:
  void learn(const Value& value, std::string_view name);

  std::unordered_set<std::string> known_;
  std::string origin_;
};

}  // namespace semproof::traffic
