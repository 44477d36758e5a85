#include "gates/contracts/recording/recordings.h"

#include "gates/config/sections/behaviour.h"
#include "gates/traffic/comparison/comparison.h"
#include "gates/traffic/comparison/rules.h"
#include "ledgers/traffic/har.h"
#include "validator/base/sequence.h"

namespace semproof::contracts {
namespace {

/// The new side's `behaviour.openapi`, if it has one. What changed in the document itself is the
/// business of the `openapi` kind.
std::unique_ptr<traffic::Conformance> description_of(Source& side, const Config& config) {
  const std::optional<std::string>& path = config.get<BehaviourSettings>().openapi;
  if (!path || !side.tree().exists(*path)) {
    return nullptr;
  }
  try {
    const schema::Loader load = side.loader(*path);
    return std::make_unique<traffic::Conformance>(
        openapi::read_api(side.documents().load(*path), load), load);
  } catch (const InputError& error) {
    throw side.described(error);
  }
}

}  // namespace

Confidence detect_recording(std::string_view path, const Value& root) {
  return traffic::is_har(root) || path.ends_with(".har") ? Confidence::kPlain : Confidence::kNone;
}

Measurement compare_recordings(const Comparison& comparison) {
  using traffic::Recording;
  const Config config =
      comparison.options.config != nullptr ? *comparison.options.config : Config();
  const std::unique_ptr<traffic::Conformance> description =
      description_of(comparison.after, config);
  std::vector<std::string> notes;
  const auto compare = [&](const Recording& before,
                           const Recording& after) -> std::vector<Finding> {
    if (before.file.empty()) {
      notes.push_back(after.file + " is a new recording, with nothing to compare it with");
      return {};
    }
    try {
      Report report =
          traffic::compare(before, after, nullptr, config,
                           {.description = description.get(), .strict = comparison.options.strict});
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
