#include "gates/traffic/comparison/scalars.h"

#include <fmt/core.h>

#include <array>

#include "gates/traffic/comparison/formats.h"
#include "gates/traffic/comparison/rules.h"
#include "gates/traffic/comparison/texts.h"
#include "ledgers/traffic/things.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"

namespace semproof::traffic {
namespace {

void add_value_topics(const BodyPath& path, Difference& difference) {
  const Topic value{Topic::Kind::kValue, difference.pointer};
  difference.topics.insert(difference.topics.begin(), value);
  // Two rows that may not be the same row do not show that a field varies in those that are.
  if (path.pairing == Pairing::kGuessed) {
    difference.topics.insert(difference.topics.begin(), {value.kind, value.name + " if guessed"});
  }
}

/// What both requests spell out is the client's choice, and no noise.
bool was_asked_for(const Value& before, const BodyPath& path, const Answers& answers) {
  const std::string_view target = answers.before.path();
  return (path.name == "id" && target == answers.after.path() &&
          target.ends_with("/" + std::string(scalar_text(before)))) ||
         (answers.before.request.json[path.name] == before &&
          answers.after.request.json[path.name] == before);
}

/// `**** 4242`, or `a•••@example.com`.
bool is_masked(std::string_view text) {
  return text.size() < 80 && (contains(text, "***") || contains(text, "•••"));
}

bool is_prose(const BodyPath& path) {
  constexpr std::array<std::string_view, 7> kProse{"error", "errors", "detail",     "title",
                                                   "hint",  "reason", "description"};
  const std::string lower = to_lower_ascii(path.name);
  return lower.ends_with("message") || lower == "msg" || (path.in_error && holds(kProse, lower));
}

bool is_error_code(const BodyPath& path) {
  const std::string lower = to_lower_ascii(path.name);
  if (!path.in_error || (!lower.ends_with("code") && lower != "type")) {
    return false;
  }
  const std::string pointer = path.pointer();
  return lower == "code" || lower.ends_with("errorcode") || lower.ends_with("error_code") ||
         pointer == "/type" || pointer == "/error/type" ||
         (lower.ends_with("code") && contains(pointer, "*"));
}

/// "30 days after the request became 1 day after the request", if both values are times.
std::string moved_time(const Value& before, const Value& after, const BodyPath& path,
                       const Clocks& clocks) {
  const auto distance = [&](const Value& value, bool is_old) -> std::string {
    if (const std::optional<Moment> moment = parse_moment(value.as_string())) {
      return moment->form == TimeForm::kDate
                 ? ""
                 : clocks.distance_in_words(moment->milliseconds, is_old);
    }
    const std::optional<Epoch> epoch = epoch_of(path.name, value, clocks);
    return epoch ? clocks.distance_in_words(epoch->milliseconds, is_old) : "";
  };
  const std::string old = distance(before, true);
  const std::string now = distance(after, false);
  return old.empty() || now.empty() || old == now ? "" : fmt::format("{} became {}", old, now);
}

Difference classify(const Value& before, const Value& after, const BodyPath& path,
                    const Answers& answers) {
  if (path.name == "success" && before.is_boolean() && !path.sums_up_batch && !path.in_page) {
    return after.as_boolean() ? difference_at(path, kNowAccepted, Effect::kWidening, Level::kMinor,
                                              "a refused part", "an accepted part")
                              : difference_at(path, kNowRefused, Effect::kNarrowing, Level::kMajor,
                                              "an accepted part", "a refused part");
  }
  const auto [old, now] = before.is_string() ? excerpts(before.as_string(), after.as_string())
                                             : std::pair(abbreviate(before), abbreviate(after));
  const bool is_row_status = path.name == "status" && !path.in_thing &&
                             !asks_for_page(answers.before) && before.as_integer() / 100 == 4 &&
                             contains(path.pointer(), "*");
  if (is_error_code(path) || is_row_status) {
    return difference_at(path, kRefusalChanged, Effect::kNarrowing, Level::kMajor,
                         abbreviate(before, 40), abbreviate(after, 40));
  }
  if (before.is_string() && is_prose(path)) {
    return difference_at(path, kMessageReworded, Effect::kCosmetic, Level::kPatch, old, now);
  }
  if (is_masked(before.as_string()) && !is_masked(after.as_string()) &&
      after.as_string().size() > 4) {
    // The report must not show what the old build took care to hide.
    return difference_at(path, kAccessOpened, Effect::kWidening, Level::kMajor, old,
                         "a value without the mask");
  }
  const Clocks& clocks = answers.noise.clocks();
  const std::optional<FormatChange> format = change_of_format(path.name, before, after, clocks);
  const bool had_fractions = format && has_fraction(after) && !has_fraction(before) &&
                             answers.history != nullptr &&
                             answers.history->has_shown_fraction(path.name);
  if (!format || had_fractions) {
    Difference difference =
        difference_at(path, kAnswerValue, Effect::kSemantic, Level::kMinor, old, now);
    difference.reason = moved_time(before, after, path, clocks);
    return difference;
  }
  Difference difference =
      difference_at(path, kValueFormat, Effect::kNarrowing, Level::kMajor, old, now);
  difference.reason = format->reason;
  if (format->may_be_chance) {
    add_value_topics(path, difference);
  } else {
    difference.topics.insert(difference.topics.begin(), {Topic::Kind::kFormat, difference.pointer});
  }
  return difference;
}

}  // namespace

Difference difference_at(const BodyPath& path, const Rule& rule, Effect effect, Level level,
                         std::string before, std::string after) {
  Difference difference = path.here();
  difference.rule = &rule;
  difference.effect = effect;
  difference.level = level;
  difference.before = std::move(before);
  difference.after = std::move(after);
  if (level != Level::kMajor && &rule != &kNowAccepted) {
    add_value_topics(path, difference);
  }
  return difference;
}

std::optional<Difference> compare_scalars(const Value& before, const Value& after,
                                          const BodyPath& path, const Answers& answers) {
  const Sameness sameness = was_asked_for(before, path, answers)
                                ? Sameness::kDifferent
                                : answers.noise.same(path.name, before, after, path.pairing);
  if (sameness == Sameness::kSame) {
    return std::nullopt;
  }
  Difference difference = classify(before, after, path, answers);
  if (sameness == Sameness::kUnlessRepeated) {
    difference.without_repeat = WithoutRepeat::kNoise;
  }
  return difference;
}

}  // namespace semproof::traffic
