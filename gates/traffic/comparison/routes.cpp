#include "gates/traffic/comparison/routes.h"

#include "validator/base/sequence.h"

namespace semproof::traffic {

RouteTable::RouteTable(const Config& config) : entries_(config.get<EnvelopeSettings>().routes) {}

std::string RouteTable::profile_for(const Exchange& exchange) const {
  const EnvelopeRoute* found = first_of(entries_, [&](const EnvelopeRoute& entry) {
    return !entry.profile.empty() && entry.route.matches(exchange.method, exchange.path()) &&
           (entry.statuses.empty() || holds(entry.statuses, exchange.status));
  });
  return found == nullptr ? "" : found->profile;
}

std::vector<const invariant::Invariant*> RouteTable::invariants_for(
    const Exchange& exchange) const {
  std::vector<const invariant::Invariant*> found;
  for (const EnvelopeRoute& entry : entries_) {
    if (entry.route.matches(exchange.method, exchange.path()) &&
        (entry.statuses.empty() ? exchange.status < 400 : holds(entry.statuses, exchange.status))) {
      append(found,
             mapped(entry.invariants, [](const invariant::Invariant& each) { return &each; }));
    }
  }
  return found;
}

}  // namespace semproof::traffic
