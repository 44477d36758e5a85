#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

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
  /// Forgets a captured value.
  void unbind(const std::string& name) { values_.erase(name); }

  /// Throws `InputError`, at `where`, for an unbound variable. `for_url` percent-encodes the
  /// values.
  std::string fill(std::string_view text, const Location& where, bool for_url = false);
  /// A string that is nothing but one variable takes that variable's type.
  Value fill(const Value& value, const Location& where);

  [[nodiscard]] const Secrets& secrets() const { return secrets_; }
  [[nodiscard]] std::string redacted_log(std::string_view text) const;

 private:
  const Value& require(const std::string& name, const Location& where);
  [[nodiscard]] bool is_variable(const std::string& name) const;

  const Scenario& scenario_;
  std::map<std::string, Value> values_;
  Secrets secrets_;
  Secrets log_secrets_;
};

/// `{{name}}`.
std::string variable_text(std::string_view name);
/// The name of each `{{name}}`, in order.
std::vector<std::string> variables_in(std::string_view text);
/// Those of a step, each once, starting with its path's.
std::vector<std::string> variables_in(const Step& step);

/// Throws `InputError` if a step uses a variable that nothing could have bound by then.
void require_bindable(const Scenario& scenario);

}  // namespace semproof::traffic
