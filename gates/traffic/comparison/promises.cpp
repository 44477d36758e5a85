#include "gates/traffic/comparison/promises.h"

#include <set>

#include "gates/traffic/comparison/outcomes.h"
#include "gates/traffic/comparison/rules.h"
#include "ledgers/envelope/profiles.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"
#include "validator/unicode/ascii.h"

namespace semproof::traffic {
namespace {

/// The built-in rules across fields that a response breaks; nothing if none applies to it.
std::optional<std::set<std::string>> broken_rules(const Exchange& exchange) {
  const bool is_wrapped = is_batch(exchange.response.json["data"]) && !asks_for_page(exchange);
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
  return (difference.rule == &kAnswerValue || difference.rule == &kRowsGone ||
          difference.rule == &kRowsReordered) &&
         holds(words(fields, " .()[]=!<>+-*/%&|,?:"), difference.what);
}

/// `/items/*/total` for `/items/3/total`.
std::string without_indexes(std::string_view pointer) {
  return join(mapped(split(pointer, '/'),
                     [](std::string_view token) {
                       return !token.empty() && all_of(token, unicode::is_digit<char>) ? "*"
                                                                                       : token;
                     }),
              "/");
}

/// Equal for breaches of one promise, in whichever row and by whichever value.
std::string promise_of(const Breach& breach) {
  const bool names_member =
      breach.keyword == "required" || breach.keyword == "additionalProperties";
  return std::to_string(static_cast<int>(breach.kind)) + without_indexes(breach.place) + " " +
         breach.keyword + (names_member ? breach.message : "");
}

/// Whether a break that was found already is the reason for this breach.
bool explains(const Difference& difference, const Breach& breach) {
  if (difference.level != Level::kMajor) {
    return false;
  }
  switch (breach.kind) {
    case Breach::Kind::kStatus:
      return difference.rule == &kRefusalChanged || difference.rule == &kStatusChanged;
    case Breach::Kind::kMediaType:
      return difference.what == "content-type";
    case Breach::Kind::kHeader:
      return difference.what == breach.place;
    default:
      const std::string pointer = without_indexes(breach.place);
      const bool is_of_shape = difference.rule == &kFieldRemoved || difference.rule == &kFieldMoved;
      return (!pointer.empty() && difference.pointer == pointer) ||
             (difference.pointer == pointer && difference.rule == &kFieldRetyped) ||
             (is_of_shape && difference.pointer.starts_with(pointer + "/"));
  }
}

Difference difference_of(const Breach& breach, const Exchange& before, const Exchange& after) {
  Difference difference{.rule = &kAnswerNonconforming,
                        .effect = Effect::kNarrowing,
                        .level = Level::kMajor,
                        .reason = breach.message,
                        .topics = {{Topic::Kind::kFormat, promise_of(breach)}}};
  const auto shown = [&](const Exchange& exchange) -> std::string {
    switch (breach.kind) {
      case Breach::Kind::kStatus:
        return outcome_of(exchange);
      case Breach::Kind::kMediaType:
        return exchange.media_type;
      case Breach::Kind::kHeader:
        return quote(header_value(exchange.headers, breach.place));
      default:
        const Value* value = resolve_pointer(exchange.response.json, breach.place);
        return value == nullptr ? "no such field" : abbreviate(*value, 40);
    }
  };
  difference.before = shown(before);
  difference.after = shown(after);
  if (breach.kind == Breach::Kind::kBody) {
    difference.place = breach.place;
    difference.pointer = without_indexes(breach.place);
    std::vector<std::string_view> names = words(difference.pointer, "/*");
    difference.what = names.empty() ? "the body" : names.back();
  } else if (breach.kind == Breach::Kind::kHeader) {
    difference.what = breach.place;
  } else {
    difference.what = breach.kind == Breach::Kind::kStatus ? "the status" : "content-type";
  }
  return difference;
}

}  // namespace

void compare_invariants(const Exchange& before, const Exchange& after, const RouteTable& routes,
                        std::vector<Difference>& found) {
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
  for (const invariant::Invariant* each : routes.invariants_for(after)) {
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

void compare_conformance(const Exchange& before, const Exchange& after, Conformance& description,
                         const openapi::Operation& operation, std::vector<Difference>& found) {
  const std::vector<Breach> breaches = description.breaches(after, &operation);
  if (breaches.empty()) {
    return;
  }
  std::set<std::string> known;
  for (const Breach& breach : description.breaches(before, &operation)) {
    // Of an answer that is not described at all, nothing was promised.
    if (breach.kind == Breach::Kind::kStatus || breach.kind == Breach::Kind::kMediaType) {
      return;
    }
    known.insert(promise_of(breach));
  }
  for (const Breach& breach : breaches) {
    if (!known.insert(promise_of(breach)).second ||
        any_of(found, [&](const Difference& each) { return explains(each, breach); })) {
      continue;
    }
    Difference difference = difference_of(breach, before, after);
    // Only what differs can have broken a promise. A row that is new to the page, or an id that
    // fits its pattern only by luck, may show a fault that the old build has too.
    const Difference* cause = first_of(found, [&](const Difference& each) {
      return each.rule == &kAnswerValue && !each.pointer.empty() &&
             each.pointer == difference.pointer;
    });
    if (cause != nullptr) {
      difference.before = cause->before;
      difference.after = cause->after;
      append(difference.topics, cause->topics);
    }
    for (std::size_t star = difference.pointer.find("/*"); star != std::string::npos;
         star = difference.pointer.find("/*", star + 1)) {
      if (cause == nullptr) {
        difference.topics.push_back({Topic::Kind::kOrder, difference.pointer.substr(0, star)});
      }
    }
    std::erase_if(found, [&](const Difference& each) {
      return breach.kind == Breach::Kind::kStatus
                 ? each.rule == &kStatusChanged
                 : each.rule == &kAnswerValue && each.pointer == difference.pointer;
    });
    found.push_back(std::move(difference));
  }
}

}  // namespace semproof::traffic
