#pragma once

#include <bitset>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ledgers/traffic/exchange.h"

namespace semproof::traffic {

inline constexpr std::string_view kRedacted = "REDACTED_";

/// Whether a header, a field or a variable of this name holds a secret.
bool is_secret_name(std::string_view name);

/// Secret values, each with the placeholder that stands for it: `REDACTED_TOKEN`.
class Secrets {
 public:
  /// The first name of a value wins.
  void add(std::string_view name, std::string_view value);
  /// The same for a variable that is known to be secret. A short one is replaced where it is a
  /// whole value.
  void declare(std::string_view name, std::string_view value);
  /// Adds all that another set holds.
  void merge(const Secrets& other);
  /// Grows with each new secret.
  [[nodiscard]] std::size_t size() const {
    return placeholders_.size() + short_placeholders_.size();
  }
  /// Adds the credentials, the cookies and the secret fields of an exchange.
  void learn(const Exchange& exchange);
  /// Replaces each secret wherever it occurs, also where it is percent-encoded. One that is too
  /// short to search for is replaced only under a secret name.
  void redact(Exchange& exchange) const;
  [[nodiscard]] std::string redacted(std::string_view text) const;

 private:
  void learn(const Value& value, std::string_view name, bool is_answer);
  /// The first secret in the text, as a part of it; empty if there is none.
  [[nodiscard]] std::string_view find(std::string_view text) const;
  /// Says whether it changed the text.
  bool redact(std::string& text) const;
  [[nodiscard]] std::string redacted_query(std::string_view text) const;
  bool redact(Value& value, std::string_view name, bool is_answer) const;
  void redact(Body& body, bool is_answer) const;

  std::unordered_map<std::string, std::string> placeholders_;
  std::unordered_map<std::string, std::string> short_placeholders_;
  /// By its first bytes, the lengths that a secret may have, longest first.
  std::unordered_map<std::uint32_t, std::set<std::size_t, std::greater<>>> lengths_;
  /// A hash of each of those first bytes, which rules out most places of a text at a glance.
  std::bitset<4096> heads_;
};

/// Learns the secrets of all the exchanges, and redacts each of them. An exchange without an
/// `identity` gets one, by its credentials.
void redact_all(std::vector<Exchange>& exchanges, Secrets secrets = {});

}  // namespace semproof::traffic
