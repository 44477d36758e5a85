#include "gates/traffic/comparison/exchanges.h"

#include <fmt/core.h>

#include <set>

#include "gates/traffic/comparison/bodies.h"
#include "gates/traffic/comparison/rules.h"
#include "ledgers/envelope/profiles.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::traffic {
namespace {

using State = Body::State;

CodeSite own_code(const Exchange& exchange) {
  const std::vector<CodeSite> sites = error_codes(exchange);
  return sites.empty() || sites.front().of_row ? CodeSite{} : sites.front();
}

Difference of_outcome(const Rule& rule, Effect effect, Level level, const Exchange& before,
                      const Exchange& after) {
  return {&rule, effect, level, "", "", outcome_of(before), outcome_of(after)};
}

/// The built-in rules across fields that a response breaks; nothing if none applies to it.
std::optional<std::set<std::string>> broken_rules(const Exchange& exchange) {
  const bool is_wrapped = is_batch(exchange.response.json["data"]);
  const std::optional<envelope::Profile> profile =
      is_wrapped ? envelope::Profile::kBatch : envelope::profile_by_shape(exchange);
  if (profile != envelope::Profile::kBatch && profile != envelope::Profile::kReceipt) {
    return std::nullopt;
  }
  const Value& body = is_wrapped ? exchange.response.json["data"] : exchange.response.json;
  std::set<std::string> rules;
  for (const Finding& finding :
       profile == envelope::Profile::kBatch
           ? envelope::check_batch(body,
                                   exchange.request.is_json() ? &exchange.request.json : nullptr)
           : envelope::check_receipt(body)) {
    rules.emplace(finding.rule->id);
  }
  return rules;
}

/// Whether a difference is no more than the way in which a rule came to hold again.
bool is_part_of_repair(const Difference& difference, const std::string& rule) {
  if (difference.rule == &kNowRefused) {
    return difference.after.ends_with("ROLLED_BACK") && rule == "batch-atomic";
  }
  const std::string_view fields =
      rule.starts_with("batch-")
          ? "total succeeded failed success results index"
          : (rule.starts_with("receipt-") ? "landed inserted ids total truncated success"
                                          : std::string_view(rule));
  return difference.rule == &kAnswerValue &&
         holds(words(fields, " .()[]=!<>+-*/%&|,?:"), difference.what);
}

void compare_opaque_bodies(const Exchange& before, const Exchange& after, Noise& noise,
                           std::vector<Difference>& found) {
  const Body& old = before.response;
  const Body& now = after.response;
  const auto describe = [](const Body& body) {
    return body.is_json() ? "JSON"
                          : fmt::format("{} of {}", counted(body.bytes.size(), "byte"),
                                        body.state == State::kBinary ? "binary data" : "text");
  };
  if (old.state == State::kEmpty && now.state != State::kEmpty) {
    found.push_back(
        {&kFieldAdded, Effect::kWidening, Level::kMinor, "", "the body", "no body", describe(now)});
  } else if (old.state != now.state) {
    found.push_back({&kFieldRetyped, Effect::kNarrowing, Level::kMajor, "", "the body",
                     describe(old), describe(now)});
  } else if (old.state == State::kBinary ? old.bytes != now.bytes
                                         : !noise.same_text(old.bytes, now.bytes)) {
    const bool is_prose = is_refusal(before);
    found.push_back({is_prose ? &kMessageReworded : &kAnswerValue,
                     is_prose ? Effect::kCosmetic : Effect::kSemantic,
                     is_prose ? Level::kPatch : Level::kMinor, "", "the body", describe(old),
                     describe(now)});
  }
}

void compare_status(const Exchange& before, const Exchange& after, std::vector<Difference>& found) {
  const CodeSite old = own_code(before);
  const CodeSite now = own_code(after);
  if (is_refusal(before) &&
      (before.status != after.status || (!old.code.empty() && old.code != now.code))) {
    std::erase_if(found, [&](const Difference& each) {
      return each.pointer == old.pointer || each.pointer == now.pointer;
    });
    found.insert(found.begin(),
                 of_outcome(kRefusalChanged, Effect::kNarrowing, Level::kMajor, before, after));
  } else if (before.status != after.status) {
    const bool breaks = before.status / 100 != after.status / 100;
    found.insert(found.begin(),
                 of_outcome(kStatusChanged, breaks ? Effect::kNarrowing : Effect::kSemantic,
                            breaks ? Level::kMajor : Level::kMinor, before, after));
  }
}

}  // namespace

std::string outcome_of(const Exchange& exchange) {
  const std::string code = own_code(exchange).code;
  const std::string_view rest = code.empty() && exchange.status < 400 && is_refusal(exchange)
                                    ? "success: false"
                                    : std::string_view(code);
  return exchange.status == 0 ? "no answer"
                              : std::string(trim(fmt::format("{} {}", exchange.status, rest)));
}

ExchangeJudge::ExchangeJudge(const Config& config)
    : routes_(config),
      headers_(config.get<BehaviourSettings>().headers),
      keys_(config.get<BehaviourSettings>().row_keys),
      ignored_(config.get<BehaviourSettings>().noise) {}

void ExchangeJudge::compare_invariants(const Exchange& before, const Exchange& after,
                                       std::vector<Difference>& found) const {
  std::map<std::string, std::pair<bool, bool>> held;
  const auto old = broken_rules(before);
  const auto now = broken_rules(after);
  for (const std::set<std::string>* rules :
       old&& now ? std::vector{&*old, &*now} : std::vector<const std::set<std::string>*>()) {
    for (const std::string& rule : *rules) {
      held[rule] = {!old->contains(rule), !now->contains(rule)};
    }
  }
  using Outcome = invariant::Result::Outcome;
  for (const invariant::Invariant* each : routes_.invariants_for(after)) {
    const Outcome was = each->rule.evaluate(ExchangeBindings(before).get()).outcome;
    const Outcome is = each->rule.evaluate(ExchangeBindings(after).get()).outcome;
    if (was == Outcome::kNotMeasured || is == Outcome::kNotMeasured) {
      found.push_back({&kAnswerUnknown, Effect::kUndecided, Level::kNone, "",
                       ticked(each->rule.source()) + " cannot be evaluated"});
    } else {
      held[each->rule.source()] = {was == Outcome::kHolds, is == Outcome::kHolds};
    }
  }
  for (const auto& [rule, holds_on] : held) {
    if (holds_on.first && !holds_on.second) {
      found.push_back({&kInvariantBroken, Effect::kNarrowing, Level::kMajor, "", rule, "holds",
                       "does not hold"});
    } else if (!holds_on.first && holds_on.second) {
      std::erase_if(
          found, [&name = rule](const Difference& each) { return is_part_of_repair(each, name); });
      found.push_back({&kInvariantRestored, Effect::kRestored, Level::kPatch, "", rule,
                       "does not hold", "holds"});
    }
  }
}

std::vector<Difference> ExchangeJudge::compare(const Exchange& before, const Exchange& after,
                                               Noise& noise) const {
  if (before.status == 0 || after.status == 0) {
    return {{&kAnswerUnknown, Effect::kUndecided, Level::kNone, "", "no answer was recorded"}};
  }
  const bool unknown = before.response.is_unknown() || after.response.is_unknown();
  if (is_refusal(before) != is_refusal(after) &&
      (!unknown || (before.status >= 400) != (after.status >= 400))) {
    return {is_refusal(after)
                ? of_outcome(kNowRefused, Effect::kNarrowing, Level::kMajor, before, after)
                : of_outcome(kNowAccepted, Effect::kWidening, Level::kMinor, before, after)};
  }
  std::vector<Difference> found;
  if (unknown) {
    const bool cut =
        before.response.state == State::kTruncated || after.response.state == State::kTruncated;
    found.push_back(
        {&kAnswerUnknown, Effect::kUndecided, Level::kNone, "*",
         cut ? "the body is truncated in a recording" : "the body is missing from a recording"});
  } else if (before.response.is_json() && after.response.is_json()) {
    found = compare_bodies(before, after, keys_, noise);
    compare_invariants(before, after, found);
  } else {
    compare_opaque_bodies(before, after, noise, found);
  }
  if (!unknown || before.status != after.status) {
    compare_status(before, after, found);
  }
  if (before.media_type != after.media_type && !before.media_type.empty() &&
      after.response.state != State::kEmpty) {
    found.push_back({&kHeaderChanged, Effect::kNarrowing, Level::kMajor, "", "content-type",
                     before.media_type, after.media_type});
  }
  for (const std::string& name : headers_) {
    const std::string old = header_value(before.headers, name);
    const std::string now = header_value(after.headers, name);
    if (!noise.same_text(old, now)) {
      const Effect unless_gone = old.empty() ? Effect::kWidening : Effect::kSemantic;
      found.push_back({&kHeaderChanged, now.empty() ? Effect::kNarrowing : unless_gone,
                       now.empty() ? Level::kMajor : Level::kMinor, "", name,
                       old.empty() ? "none" : old, now.empty() ? "none" : now});
    }
  }
  std::erase_if(found, [&](const Difference& each) {
    const NoiseEntry* rule =
        each.pointer.empty() ? nullptr : first_of(ignored_, [&](const NoiseEntry& i) {
          return i.route.matches(after.method, after.path()) && i.pointer.covers(each.pointer);
        });
    if (rule != nullptr) {
      noise.count(ticked(rule->pointer.pattern()) + ", by semproof.yaml");
    }
    return rule != nullptr;
  });
  return found;
}

}  // namespace semproof::traffic
