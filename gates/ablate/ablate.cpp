#include "gates/ablate/ablate.h"

#include <fmt/core.h>

#include "gates/ablate/journal.h"
#include "gates/ablate/rules.h"
#include "gates/workspace/checkout.h"
#include "gates/workspace/files.h"
#include "gates/workspace/process.h"
#include "validator/base/error.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::ablate {
namespace {

struct Trial {
  const CommandLine* command;
  bool should_be_red;
  ProcessResult result{};
};

/// Status 3 is "not measured", and a shell gives the other two for a program that it cannot start.
bool says_nothing(const ProcessResult& result) {
  return result.timed_out || result.exit_code == 3 || result.exit_code == 126 ||
         result.exit_code == 127;
}

ProcessResult attempt(const CommandLine& command, const Request& request) {
  return run_process(command,
                     {.merge_errors = true, .time_limit_seconds = request.time_limit_seconds});
}

void judge(const Trial& trial, const Request& request, Report& report) {
  const CommandLine& command = *trial.command;
  const std::string name =
      command.size() == 3 && command[0] == "/bin/sh" ? command[2] : to_command_line(command);
  const bool red = !trial.result.succeeded();
  const std::string predicted = trial.should_be_red ? "red" : "green";
  const std::string happened =
      says_nothing(trial.result) ? "not measured" : (red ? "red" : "green");
  report.subjects.push_back({.name = name,
                             .fields = Value()
                                           .set("predicted", Value::string(predicted))
                                           .set("happened", Value::string(happened))
                                           .set("exit", Value::integer(trial.result.exit_code))});
  report.sections.back().rows.push_back({name, predicted, happened});
  const auto add = [&](const Rule& rule, const std::string& what, const ProcessResult& shown) {
    Finding& finding = report.findings.emplace_back(rule, Location{request.file},
                                                    fmt::format("`{}` {}", name, what));
    finding.effect = &rule == &kAblationUnproven ? std::optional(Effect::kUndecided) : std::nullopt;
    finding.subject = name;
    finding.hint = tail_of(shown.output);
  };
  if (says_nothing(trial.result)) {
    add(kAblationUnproven, describe_ending(trial.result) + ", which is neither red nor green",
        trial.result);
  } else if (red != trial.should_be_red) {
    add(kPredictionFailed,
        red ? "turned red, and should have stayed green" : "stayed green under the mutation",
        trial.result);
  } else if (const ProcessResult control =
                 red && request.with_control ? attempt(command, request) : ProcessResult();
             !control.succeeded()) {
    add(kAblationUnproven, "is red without the mutation too", control);
  }
}

}  // namespace

Report restore(const std::string& file) {
  Report report{.command = "ablate", .findings = recover(".")};
  append(report.findings, recover(parent_path(real_path(file.empty() ? "./x" : file))));
  report.verdict = verdict_of(report.findings);
  report.summary = report.findings.empty()
                       ? "no file was left mutated"
                       : counted(report.findings.size(), "file") + " had been left mutated";
  return report;
}

Report run(const Request& request) {
  Report report = restore(request.file);
  if (report.verdict == Verdict::kFail) {
    return report;
  }
  const std::string original = read_file(request.file);
  if (request.anchor.empty() || request.anchor == request.replacement) {
    throw InputError({}, "the anchor must be some text, and the replacement another");
  }
  if (const std::size_t found = split(original, request.anchor).size() - 1;
      found != request.occurrences) {
    throw InputError(
        {request.file},
        fmt::format("the anchor occurs {}, not {}", counted(found, "time"), request.occurrences),
        "choose a longer anchor, or say how often it occurs with --expect");
  }
  if (request.no_exec) {
    throw NotMeasured({}, "an ablation runs commands, and --no-exec forbids it");
  }
  std::vector<Trial> trials = mapped(
      request.must_turn_red, [](const CommandLine& command) { return Trial{&command, true}; });
  append(trials, mapped(request.must_stay_green,
                        [](const CommandLine& command) { return Trial{&command, false}; }));
  {
    const InterruptGuard guard;
    Mutation mutation(request.file, original,
                      replace_all(original, request.anchor, request.replacement));
    for (Trial& trial : trials) {
      trial.result = attempt(*trial.command, request);
    }
    append(report.findings, mutation.restore());
  }
  report.sections.push_back(
      {.title = "Under the mutation", .columns = {"command", "predicted", "happened"}});
  for (const Trial& trial : trials) {
    judge(trial, request, report);
  }
  const std::string digest = sha256_hex(read_file(request.file));
  const bool is_restored = digest == sha256_hex(original);
  report.verdict = is_restored ? verdict_of(report.findings) : Verdict::kFail;
  report.summary =
      fmt::format("{} is {} (sha256 {})", request.file,
                  is_restored ? "restored, byte for byte" : "not as it was", digest.substr(0, 12));
  report.fields.set("restored", Value::boolean(is_restored)).set("sha256", Value::string(digest));
  return report;
}

}  // namespace semproof::ablate
