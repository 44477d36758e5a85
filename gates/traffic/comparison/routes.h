#pragma once

#include <string>
#include <vector>

#include "gates/config/config.h"
#include "gates/config/sections/envelopes.h"
#include "ledgers/traffic/exchange.h"
#include "validator/invariant/invariant.h"

namespace semproof::traffic {

/// What semproof.yaml's `envelopes.routes` says of responses.
class RouteTable {
 public:
  explicit RouteTable(const Config& config);

  /// That of the first matching route that has one: a built-in name, "none", or a path; else empty.
  [[nodiscard]] std::string profile_for(const Exchange& exchange) const;
  /// Those of every matching route. A route covers accepted responses unless it lists `statuses`.
  [[nodiscard]] std::vector<const invariant::Invariant*> invariants_for(
      const Exchange& exchange) const;

 private:
  std::vector<EnvelopeRoute> entries_;
};

/// An exchange as the variables of an invariant.
class ExchangeBindings {
 public:
  explicit ExchangeBindings(const Exchange& exchange)
      : exchange_(exchange), status_(Value::integer(exchange.status)) {}

  [[nodiscard]] invariant::Bindings get() const {
    const bool has_request = !exchange_.method.empty() || exchange_.request.is_json();
    return {&exchange_.response.json, has_request ? &exchange_.request.json : nullptr,
            exchange_.status != 0 ? &status_ : nullptr};
  }

 private:
  const Exchange& exchange_;
  Value status_;
};

}  // namespace semproof::traffic
