#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "gates/traffic/session/scenario.h"
#include "ledgers/traffic/secrets.h"

namespace semproof::traffic {

/// The values that go into requests. A name is looked up among the captured values, then in the
/// environment, then among the scenario's `variables`. Each secret one is noted as it passes.
class Variables {
 public:
  explicit Variables(const Scenario& scenario);

  void bind(const std::string& name, Value value);
  /// Null if it is unbound.
  const Value* find(const std::string& name);
  /// For a replay: from now on, each id or secret of the old answer stands for the new one's.
  void learn_renames(const Value& old_answer, const Value& new_answer, std::string_view name = {});
  void rename(std::string old, std::string now) { renames_[std::move(old)] = std::move(now); }

  /// Throws `InputError`, at `where`, for an unbound variable. `for_url` percent-encodes the
  /// values.
  std::string fill(std::string_view text, const Location& where, bool for_url = false);
  /// A string that is nothing but one variable takes that variable's type.
  Value fill(const Value& value, const Location& where);

  [[nodiscard]] const Secrets& secrets() const { return secrets_; }
  [[nodiscard]] std::string redacted_log(std::string_view text) const;

 private:
  const Value& require(const std::string& name, const Location& where);
  std::string renamed(std::string_view text, const Location& where);

  const Scenario& scenario_;
  std::map<std::string, Value> values_;
  std::unordered_map<std::string, std::string> renames_;
  Secrets secrets_;
  Secrets log_secrets_;
};

/// Throws `InputError` if a step uses a variable that nothing could have bound by then.
void require_bindable(const Scenario& scenario);

}  // namespace semproof::traffic
