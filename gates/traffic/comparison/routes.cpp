#include "gates/traffic/comparison/routes.h"

#include "ledgers/envelope/profiles.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/pointer.h"

namespace semproof::traffic {

Route::Route(const Value& setting, const Config& config) {
  const std::vector<std::string_view> parts = words(setting.as_string());
  if (parts.empty()) {
    return;
  }
  method_ = parts.size() > 1 && parts.front() != "*" ? parts.front() : "";
  Value pattern =
      Value::string(join(mapped(split(parts.back(), '/'),
                                [](std::string_view segment) {
                                  return (segment.starts_with('{') && !contains(segment, ",")) ||
                                                 segment.starts_with(':')
                                             ? "*"
                                             : segment;
                                }),
                         "/"));
  pattern.set_position(setting.position());
  path_ = config.globs(pattern).front();
}

bool Route::matches(const Exchange& exchange) const {
  return (method_.empty() || method_ == exchange.method) &&
         (!path_ || path_->matches(exchange.path()));
}

RouteTable::RouteTable(const Config& config) {
  for (const Value& entry : config.section("envelopes")["routes"].items()) {
    const std::string profile(entry["profile"].as_string());
    const std::string pointer =
        append_pointer("/envelopes/routes", entries_.size()) + "/invariants";
    entries_.push_back(
        {Route(entry["route"], config),
         mapped(entry["statuses"].items(), [](const Value& status) { return status.as_integer(); }),
         profile.empty() || profile == "none" || envelope::parse_profile(profile)
             ? profile
             : config.resolve(profile),
         entry.find("invariants")
             ? invariant::read_invariants(entry["invariants"], config.file(), pointer)
             : std::vector<invariant::Invariant>()});
  }
}

std::string RouteTable::profile_for(const Exchange& exchange) const {
  const Entry* found = first_of(entries_, [&](const Entry& entry) {
    return !entry.profile.empty() && entry.route.matches(exchange) &&
           (entry.statuses.empty() || holds(entry.statuses, exchange.status));
  });
  return found == nullptr ? "" : found->profile;
}

std::vector<const invariant::Invariant*> RouteTable::invariants_for(
    const Exchange& exchange) const {
  std::vector<const invariant::Invariant*> found;
  for (const Entry& entry : entries_) {
    if (entry.route.matches(exchange) &&
        (entry.statuses.empty() ? exchange.status < 400 : holds(entry.statuses, exchange.status))) {
      append(found,
             mapped(entry.invariants, [](const invariant::Invariant& each) { return &each; }));
    }
  }
  return found;
}

}  // namespace semproof::traffic
