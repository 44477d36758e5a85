#include "gates/traffic/comparison/exchanges.h"

#include "gates/traffic/comparison/bodies.h"
#include "gates/traffic/comparison/headers.h"
#include "gates/traffic/comparison/outcomes.h"
#include "gates/traffic/comparison/promises.h"
#include "gates/traffic/comparison/rules.h"
#include "gates/traffic/comparison/texts.h"
#include "ledgers/traffic/things.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::traffic {
namespace {

using State = Body::State;

constexpr int kTooManyRequests = 429;

Difference unknown(std::string why, std::string pointer = "") {
  return {&kAnswerUnknown, Effect::kUndecided, Level::kNone, std::move(pointer), std::move(why)};
}

/// The thing that a write has made is the same thing in both runs, whatever its id was used for.
void pair_what_was_made(const Answers& answers) {
  const Exchange& before = answers.before;
  if (before.status != 201 || answers.after.status != 201) {
    return;
  }
  const auto name_of = [&](const Exchange& exchange, bool is_old) {
    const std::string_view collection =
        collection_of(exchange.path(), answers.noise.identifiers(is_old));
    return thing_name(collection, answered_id(exchange, collection));
  };
  const std::string old = name_of(before, true);
  const std::string now = name_of(answers.after, false);
  if (contains(old, "/") && contains(now, "/")) {
    answers.noise.pair_new_things(old, now);
  }
}

}  // namespace

ExchangeJudge::ExchangeJudge(const Config& config, Conformance* description)
    : routes_(config), settings_(config.get<BehaviourSettings>()), description_(description) {}

std::vector<Difference> ExchangeJudge::compare_contents(const Answers& answers) const {
  const Body& old = answers.before.response;
  const Body& now = answers.after.response;
  if (old.is_unknown() || now.is_unknown()) {
    const bool is_cut = old.state == State::kTruncated || now.state == State::kTruncated;
    return {unknown(
        is_cut ? "the body is truncated in a recording" : "the body is missing from a recording",
        "*")};
  }
  if (std::optional<std::vector<Difference>> found = compare_series(answers)) {
    return *std::move(found);
  }
  if (!old.is_json() || !now.is_json()) {
    return compare_texts(answers);
  }
  std::vector<Difference> found = compare_bodies(old.json, now.json, answers);
  compare_invariants(answers.before, answers.after, routes_, found);
  return found;
}

void ExchangeJudge::drop_ignored(const Exchange& exchange, Noise& noise,
                                 std::vector<Difference>& found) const {
  std::erase_if(found, [&](const Difference& each) {
    const bool is_header = each.rule == &kHeaderChanged;
    const NoiseEntry* entry = first_of(settings_.noise, [&](const NoiseEntry& candidate) {
      const bool covers = candidate.pointer
                              ? !each.pointer.empty() && (candidate.pointer->covers(each.pointer) ||
                                                          candidate.pointer->covers(each.place))
                              : is_header && (each.what == candidate.header ||
                                              each.what.starts_with(candidate.header + " "));
      return covers && candidate.route.matches(exchange.method, exchange.path());
    });
    // What is declared noise hides no opened access.
    if (entry == nullptr || needs_waiver(*each.rule)) {
      return false;
    }
    noise.count(ticked(entry->pointer ? entry->pointer->pattern() : entry->header) +
                ", by semproof.yaml");
    return true;
  });
}

std::vector<Difference> ExchangeJudge::compare(const Exchange& before, const Exchange& after,
                                               Noise& noise, const History* history,
                                               const openapi::Operation* operation) const {
  if (before.status == 0 || after.status == 0) {
    return {unknown("no answer was recorded")};
  }
  // A limit depends on how fast the requests came, and the request itself was never looked at.
  if ((before.status == kTooManyRequests) != (after.status == kTooManyRequests)) {
    return {unknown(before.status == kTooManyRequests ? "the old build limited the rate (429)"
                                                      : "the new build limited the rate (429)")};
  }
  const Answers answers{before, after, noise, history, settings_.row_keys};
  std::vector<Difference> found;
  if (is_revalidation(before, after)) {
    noise.count("304 to a revalidation");
    if (ignores_validator(after)) {
      found.push_back({&kStatusChanged, Effect::kSemantic, Level::kMinor, "", "", "304", "200"});
    }
    // A browser writes down the body that it had cached.
    if (before.response.is_json() && after.response.is_json()) {
      append(found, compare_contents(answers));
    }
  } else if (std::optional<Difference> outcome = compare_acceptance(answers)) {
    return {*std::move(outcome)};
  } else {
    pair_what_was_made(answers);
    found = compare_contents(answers);
    const bool is_unknown = before.response.is_unknown() || after.response.is_unknown();
    if (!is_unknown || before.status != after.status) {
      compare_status(before, after, found);
    }
    append(found, compare_headers(answers, settings_.headers));
    if (operation != nullptr && !is_unknown) {
      compare_conformance(before, after, *description_, *operation, found);
    }
  }
  drop_ignored(after, noise, found);
  return found;
}

}  // namespace semproof::traffic
