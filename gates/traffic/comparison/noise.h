#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "ledgers/traffic/identifiers.h"

namespace semproof::traffic {

/// Tells a difference between two recordings from what differs between any two runs.
class Noise {
 public:
  Noise(const Identifiers& before, const Identifiers& after) : before_(before), after_(after) {}

  /// Whether two scalars of one kind, found under `name`, say the same. An old identifier stands
  /// for the first new one that it meets, and for no other from then on.
  bool same(std::string_view name, const Value& before, const Value& after);
  bool same_text(std::string_view before, std::string_view after);
  /// A text that is equal for values that are known to be the same; nothing for an identifier that
  /// has not met its counterpart yet.
  [[nodiscard]] std::optional<std::string> label(const Value& value, bool is_old) const;

  void count(const std::string& kind) { ++counts_[kind]; }
  /// How often each kind of noise was met.
  [[nodiscard]] const std::map<std::string, std::size_t>& counts() const { return counts_; }

 private:
  const Identifiers& before_;
  const Identifiers& after_;
  std::unordered_map<std::string, std::string> new_by_old_;
  std::unordered_map<std::string, std::string> old_by_new_;
  std::map<std::string, std::size_t> counts_;
};

}  // namespace semproof::traffic
