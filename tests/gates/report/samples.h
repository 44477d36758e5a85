#pragma once

#include <string>

#include "gates/report/report.h"

namespace semproof::testing {

inline const Rule kSampleRefused{{.id = "sample-refused",
                                  .gate = "sample",
                                  .summary = "A value is refused",
                                  .explanation = "It was accepted before."}};
inline const Rule kSampleRemoved{{.id = "sample-removed",
                                  .gate = "sample",
                                  .summary = "A schema was removed",
                                  .explanation = "It is gone."}};

inline Finding sample_change(Effect effect, Level level, const std::string& file = "seed.json") {
  Finding finding(kSampleRefused, {file, {31, 15}, "/properties/mode/enum"}, "`mode` changed");
  finding.effect = effect;
  finding.level = level;
  finding.breaking = level == Level::kMajor;
  finding.subject = file;
  return finding;
}

/// A failed comparison with one proven break.
inline Report sample_report() {
  Finding finding = sample_change(Effect::kNarrowing, Level::kMajor);
  finding.witness = Value::object({{"mode", Value::string("replace")}});
  finding.before = "accepted";
  finding.after = "refused";
  const Change change{.narrows = true, .breaking = true, .level = Level::kMajor};
  return {.command = "diff",
          .verdict = Verdict::kFail,
          .change = change,
          .summary = "1 schema changed",
          .subjects = {{.name = "seed.json", .change = change, .narrow_witness = finding.witness},
                       {.name = "calm.json", .change = Change{}}},
          .findings = {finding}};
}

inline bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace semproof::testing
