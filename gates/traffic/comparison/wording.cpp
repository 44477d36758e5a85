#include "gates/traffic/comparison/wording.h"

#include <fmt/core.h>

#include <map>

#include "gates/traffic/comparison/grader.h"
#include "gates/traffic/comparison/rules.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::traffic {

bool is_about_outcome(const Difference& difference) {
  const Rule* rule = difference.rule;
  return rule == &kNowRefused || rule == &kNowAccepted || rule == &kRefusalChanged ||
         rule == &kStatusChanged || (needs_waiver(*rule) && difference.what.empty());
}

std::string name_of(const Difference& difference) {
  if (is_about_outcome(difference)) {
    return difference.before + " became " + difference.after;
  }
  const bool is_phrase = difference.rule == &kFieldMoved || difference.rule == &kAnswerUnknown ||
                         difference.what.starts_with("the ");
  return is_phrase ? difference.what : ticked(difference.what);
}

std::string heading_of(const Difference& difference) {
  static const std::map<const Rule*, std::string_view> kHeadings{
      {&kFieldAdded, "new in the answer"},    {&kFieldRemoved, "gone from the answer"},
      {&kFieldRetyped, "of another type"},    {&kFieldMoved, "moved"},
      {&kAnswerValue, "another value"},       {&kMessageReworded, "reworded"},
      {&kHeaderChanged, "another header"},    {&kInvariantRestored, "holds again"},
      {&kInvariantBroken, "no longer holds"}, {&kAccessOpened, "access is opened"},
      {&kDeletedReadable, "still there"},     {&kValueFormat, "another format"},
      {&kRowsReordered, "another order"},     {&kRowsGone, "rows are gone"},
      {&kWriteRepeated, "done twice"},        {&kAnswerNonconforming, "no longer as described"}};
  const auto heading = kHeadings.find(difference.rule);
  return heading == kHeadings.end() ? "" : std::string(heading->second) + ": ";
}

std::string detail_of(const Difference& difference) {
  const Rule* rule = difference.rule;
  if (rule == &kAnswerUnknown || rule == &kInvariantRestored || rule == &kInvariantBroken) {
    return name_of(difference);
  }
  const std::string& place = difference.place;
  if (rule == &kFieldMoved) {
    return fmt::format("{} (at {})", difference.what, ticked(place));
  }
  if (is_about_outcome(difference)) {
    const std::string note = place.empty() ? difference.reason : "at " + ticked(place);
    return name_of(difference) + (note.empty() ? "" : " (" + note + ")");
  }
  std::string values = difference.before + " became " + difference.after;
  if (rule == &kFieldAdded || rule == &kFieldRemoved) {
    values = rule == &kFieldAdded ? "now " + difference.after : "was " + difference.before;
  }
  return fmt::format("{} ({}{}{})", place.empty() ? name_of(difference) : ticked(place), values,
                     difference.reason.empty() ? "" : "; ", difference.reason);
}

std::string hint_of(const Difference& difference) {
  if (difference.rule == &kInvariantRestored) {
    return "say in the changeset that the answer keeps its promise again; a client may have "
           "worked around the fault";
  }
  return needs_waiver(*difference.rule)
             ? "if this is meant, waive it in semproof.yaml; no level allows it"
             : "";
}

std::string cause_of(const Difference& difference) {
  const Rule* rule = difference.rule;
  const bool belongs_to_route = rule == &kAnswerValue || rule == &kRowsGone ||
                                rule == &kRowsReordered || rule == &kWriteRepeated ||
                                needs_waiver(*rule);
  const bool is_only_case = rule == &kRefusalChanged &&
                            to_lower_ascii(difference.before) == to_lower_ascii(difference.after);
  return fmt::format("{} {} {}{}", rule->id, to_string(difference.level),
                     is_only_case ? "the case of a code" : name_of(difference),
                     belongs_to_route ? " " + difference.route : "");
}

Finding finding_of(const Difference& difference, Location where) {
  Finding finding = change_finding(*difference.rule, std::move(where),
                                   heading_of(difference) + detail_of(difference),
                                   difference.effect, difference.level);
  if (difference.effect == Effect::kUndecided) {
    finding.severity = Severity::kWarning;
  }
  finding.before = difference.before;
  finding.after = difference.after;
  finding.identity = cause_of(difference);
  finding.hint = hint_of(difference);
  finding.fields.set("body_pointer", Value::string(difference.pointer));
  return finding;
}

}  // namespace semproof::traffic
