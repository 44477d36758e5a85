#include "gates/config/sections/envelopes.h"

#include "gates/config/setting.h"
#include "ledgers/envelope/profiles.h"
#include "validator/base/sequence.h"
#include "validator/document/pointer.h"

namespace semproof {

namespace {

EnvelopeRoute read_route(const Setting& entry, std::size_t index) {
  EnvelopeRoute route{.route = RoutePattern::read(entry["route"]),
                      .statuses = mapped(entry["statuses"].value().items(),
                                         [](const Value& status) { return status.as_integer(); }),
                      .profile = entry["profile"].text()};
  if (!route.profile.empty() && route.profile != "none" &&
      !envelope::parse_profile(route.profile)) {
    route.profile = entry.config().resolve(route.profile);
  }
  if (const Setting invariants = entry["invariants"]; invariants.is_set()) {
    route.invariants =
        invariant::read_invariants(invariants.value(), entry.config().file(),
                                   append_pointer("/envelopes/routes", index) + "/invariants");
  }
  return route;
}

}  // namespace

EnvelopeSettings EnvelopeSettings::read(const Setting& file) {
  const Setting section = file["envelopes"];
  EnvelopeSettings settings{.ledger = section["ledger"].path(),
                            .baseline = section["baseline"].path()};
  for (const Setting& entry : section["routes"].items()) {
    settings.routes.push_back(read_route(entry, settings.routes.size()));
  }
  return settings;
}

}  // namespace semproof
