#pragma once

#include <optional>
#include <string>
#include <vector>

#include "validator/base/location.h"
#include "validator/document/value.h"
#include "validator/finding/grades.h"
#include "validator/finding/rule.h"

namespace semproof {

/// One more place where a finding's cause occurs.
struct Place {
  Location location;
  std::string subject;

  friend auto operator<=>(const Place&, const Place&) = default;
};

/// One thing that a gate has to say. All text in it is raw; the renderers escape it.
struct Finding {
  Finding(const Rule& broken, Location where, std::string text);

  const Rule* rule;
  Severity severity;  ///< Starts as the rule's.
  Location location;
  std::string message;  ///< One line, lower case, no full stop.
  std::string hint;     ///< What to do or write instead; may have several lines.

  /// Set for a finding about a change; `breaking` and `level` are reported only then. The level is
  /// plain semver's, until a policy adjusts it. Outside comparisons, kUndecided marks something
  /// that could not be measured.
  std::optional<Effect> effect;
  bool breaking = false;
  Level level = Level::kNone;
  std::optional<Value> witness;  ///< Confirmed; may be JSON null.
  std::string before;            ///< The old and new state in a few words, for tables.
  std::string after;

  /// What this cause is, apart from its wording, file and line: `mode refuses "replace"`. Findings
  /// of one rule with the same non-empty identity are one cause, and are grouped.
  std::string identity;
  std::string subject;        ///< The name of the subject that it is about, if any.
  std::string package;        ///< Set by `check`.
  std::vector<Place> places;  ///< The other places of a grouped cause.

  /// Whether it is about something that users write by hand, such as a key of their configuration.
  bool authorable = false;

  std::string source_line;  ///< If set, text output shows it, underlined from the column on.
  int source_width = 1;     ///< How many code points to underline.

  std::string waiver;  ///< The reason, if a waiver or a baseline excuses this finding.
  Value fields;        ///< An object of further report fields, such as `entries` or `code`.
};

/// A finding about a change. It is breaking, and an error, exactly if the level is major.
Finding change_finding(const Rule& rule, Location where, std::string message, Effect effect,
                       Level level);

/// Twelve hex digits from the rule, the identity, and the file and pointer of every place. It
/// survives moved lines and reworded messages.
std::string fingerprint(const Finding& finding);

/// Folds the findings of each cause into the first of them, which gains the others' places. Only
/// findings that agree on package, severity, effect, level and `breaking` are folded. Order is
/// kept.
void group_repeats(std::vector<Finding>& findings);

}  // namespace semproof
