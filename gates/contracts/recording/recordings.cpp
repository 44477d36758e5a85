#include "gates/contracts/recording/recordings.h"

#include "gates/traffic/comparison/comparison.h"
#include "gates/traffic/comparison/rules.h"
#include "ledgers/traffic/har.h"
#include "validator/base/sequence.h"

namespace semproof::contracts {

Confidence detect_recording(std::string_view path, const Value& root) {
  return traffic::is_har(root) || path.ends_with(".har") ? Confidence::kPlain : Confidence::kNone;
}

Measurement compare_recordings(const Comparison& comparison) {
  using traffic::Recording;
  const Config config =
      comparison.options.config != nullptr ? *comparison.options.config : Config();
  std::vector<std::string> notes;
  const auto compare = [&](const Recording& before,
                           const Recording& after) -> std::vector<Finding> {
    if (before.file.empty()) {
      notes.push_back(after.file + " is a new recording, with nothing to compare it with");
      return {};
    }
    try {
      Report report = traffic::compare(before, after, nullptr, config);
      if (!report.findings.empty()) {
        append(notes, mapped(report.notes,
                             [&](const std::string& note) { return after.file + ": " + note; }));
      }
      return std::move(report.findings);
    } catch (const NotMeasured& error) {
      Finding finding(traffic::kAnswerUnknown, {before.file},
                      after.file.empty() ? "the recording is gone" : error.cause());
      finding.effect = Effect::kUndecided;
      return {finding};
    }
  };
  Measurement result = compare_each(
      comparison, [](const Document& document) { return Recording(document); }, compare);
  result.notes = std::move(notes);
  return result;
}

}  // namespace semproof::contracts
