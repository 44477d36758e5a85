#include "gates/self_test/self_test.h"

#include <fmt/core.h>

#include "gates/workspace/checkout.h"
#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"
#include "gates/workspace/process.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"

namespace semproof::self_test {
namespace {

constexpr double kTimeLimitSeconds = 120;

const Rule kSelfTestFailed{{
    .id = "self-test-failed",
    .gate = "any",
    .summary = "A gate does not give the known answer to a built-in case",
    .explanation = "Do not trust this installation's verdicts until the cause is found. A battery "
                   "also fails if it ran fewer cases than its minimum, or none that must fail.",
}};

/// A case has `files`, which are committed to main if it has `then`, the branch's files.
/// With `committed`, those are committed too.
std::string fault_of(const Value& test, const std::string& program) {
  TemporaryFolder folder;
  ProcessOptions options{.folder = folder.path(), .time_limit_seconds = kTimeLimitSeconds};
  for (const char* variable : {"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "GITHUB_BASE_REF",
                               "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "NODE_ENV"}) {
    options.environment.emplace_back(variable, std::nullopt);
  }
  append(options.environment,
         std::vector<std::pair<std::string, std::optional<std::string>>>{
             {"GIT_CONFIG_GLOBAL", "/dev/null"}, {"GIT_CONFIG_NOSYSTEM", "1"}});
  const auto commit = [&] {
    const ProcessResult git = run_process(
        shell_command("git init -q -b main && git add -A && git -c user.name=semproof -c "
                      "user.email=semproof@example.com commit -qm change"),
        options);
    if (!git.succeeded()) {
      throw NotMeasured({}, "git cannot make a repository for a case", git.errors);
    }
  };
  for (const std::string_view stage : {"files", "then"}) {
    if (stage == "then" && test.find("then") != nullptr) {
      commit();
    }
    for (const Member& file : test[stage].members()) {
      folder.write(file.key, file.value.as_string());
    }
  }
  if (test["committed"].as_boolean()) {
    commit();
  }
  std::vector<std::string> command{program};
  append(command, strings_of(test["args"]));
  const ProcessResult result = run_process(command, options);
  const std::string_view expected = test["says"].as_string();
  if (result.exit_code != test["exit"].as_integer() ||
      !contains(result.output + result.errors, expected)) {
    return fmt::format("{}; expected {} and \"{}\"\n{}", describe_ending(result),
                       test["exit"].as_integer(), expected, tail_of(result.output + result.errors));
  }
  return "";
}

}  // namespace

Report run(std::span<const EmbeddedFile> batteries, std::string_view gate,
           const std::string& program, std::size_t jobs) {
  Report report{.command = "self-test"};
  std::size_t ran = 0;
  for (const EmbeddedFile& file : batteries) {
    const std::string name = replace_all(file_name(file.name), ".yaml", "");
    if (!gate.empty() && name != gate) {
      continue;
    }
    const Value battery = parse_yaml(file.text, file.name);
    const std::span<const Value> cases = battery["cases"].items();
    const std::vector<std::string> faults = parallel_map(
        cases.size(), jobs, [&](std::size_t index) { return fault_of(cases[index], program); });
    const std::size_t known = report.findings.size();
    const auto fail = [&](std::string_view message, const std::string& hint) {
      Finding& finding = report.findings.emplace_back(kSelfTestFailed, Location{},
                                                      fmt::format("{}: {}", name, message));
      finding.identity = finding.message;
      finding.subject = name;
      finding.hint = hint;
    };
    for (std::size_t index = 0; index < cases.size(); ++index) {
      if (!faults[index].empty()) {
        fail(cases[index]["name"].as_string(), faults[index]);
      }
    }
    const std::size_t passing =
        count_of(cases, [](const Value& test) { return test["exit"].as_integer() == 0; });
    if (static_cast<std::int64_t>(cases.size()) < battery["minimum"].as_integer(2) ||
        passing == 0 || passing == cases.size()) {
      fail("the battery ran too few cases", "");
    }
    report.subjects.push_back({.name = name,
                               .valid = report.findings.size() == known,
                               .fields = Value().set("cases", count_value(cases.size()))});
    ran += cases.size();
  }
  if (report.subjects.empty()) {
    throw InputError({}, fmt::format("`{}` is no gate, so it has no self-test", gate));
  }
  report.verdict = verdict_of(report.findings);
  report.summary = fmt::format("{} in {}", counted(ran, "case"),
                               counted(report.subjects.size(), "battery", "batteries"));
  return report;
}

}  // namespace semproof::self_test
