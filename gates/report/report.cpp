#include "gates/report/report.h"

#include <algorithm>

namespace semproof {
namespace {

void take_worse(std::optional<bool>& known, std::optional<bool> other) {
  if (known != true && other != false) {
    known = other;
  }
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  if (verdict == Verdict::kNotMeasured) {
    return "not-measured";
  }
  return verdict == Verdict::kPass ? "pass" : "fail";
}

int exit_status(Verdict verdict) {
  if (verdict == Verdict::kNotMeasured) {
    return 3;
  }
  return verdict == Verdict::kPass ? 0 : 1;
}

int exit_status(const Report& report) {
  const bool only_warns = report.verdict == Verdict::kNotMeasured && report.unmeasured_warns;
  return only_warns ? 0 : exit_status(report.verdict);
}

void Change::absorb(const Change& other) {
  take_worse(narrows, other.narrows);
  take_worse(widens, other.widens);
  take_worse(breaking, other.breaking);
  level = std::max(level, other.level);
}

Change change_of(std::span<const Finding> findings) {
  Change change;
  for (const Finding& finding : findings) {
    if (finding.effect == Effect::kUndecided) {
      // As a note, it lies in a direction that breaks nobody.
      const bool harmless = finding.severity == Severity::kNote;
      change.absorb({std::nullopt, std::nullopt, harmless ? std::optional(false) : std::nullopt,
                     Level::kNone});
    } else if (finding.effect) {
      change.absorb({finding.effect == Effect::kNarrowing, finding.effect == Effect::kWidening,
                     finding.breaking, finding.level});
    }
  }
  return change;
}

Verdict verdict_of(std::span<const Finding> findings) {
  Verdict verdict = Verdict::kPass;
  for (const Finding& finding : findings) {
    if (!finding.waiver.empty()) {
      continue;
    }
    if (finding.effect == Effect::kUndecided) {
      verdict = Verdict::kNotMeasured;
    } else if (finding.severity == Severity::kError) {
      return Verdict::kFail;
    }
  }
  return verdict;
}

Verdict hold_to_level(std::vector<Finding>& findings, Level allowed) {
  for (Finding& finding : findings) {
    if (finding.effect == Effect::kUndecided) {
      finding.severity = Severity::kWarning;
    } else if (finding.effect && finding.level > allowed) {
      finding.severity = Severity::kError;
    } else if (finding.effect) {
      finding.severity = finding.breaking ? Severity::kWarning : Severity::kNote;
    }
  }
  const Verdict verdict = verdict_of(findings);
  return verdict == Verdict::kNotMeasured && allowed == Level::kMajor ? Verdict::kPass : verdict;
}

}  // namespace semproof
