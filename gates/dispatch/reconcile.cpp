#include <fmt/core.h>

#include "gates/dispatch/dispatch.h"
#include "gates/dispatch/owed.h"
#include "gates/dispatch/rules.h"
#include "gates/dispatch/tree_state.h"
#include "gates/workspace/files.h"
#include "gates/workspace/inputs.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/encoding.h"
#include "validator/evaluate/conformance.h"

namespace semproof::dispatch {
namespace {

constexpr std::string_view kExitMark = " :: exit ";

/// For each command, the exit status of each run; nothing where a line only claims that it ran.
using Runs = std::multimap<std::string, std::optional<std::int64_t>>;

void read_lines(std::string_view text, const std::string& file, Runs& runs) {
  std::uint32_t number = 0;
  for (const std::string_view whole : split_lines(text)) {
    ++number;
    const std::string_view line = trim(whole);
    const std::size_t mark = line.rfind(kExitMark);
    const std::optional<std::int64_t> status =
        mark == std::string_view::npos ? std::nullopt
                                       : parse_integer(line.substr(mark + kExitMark.size()));
    if (mark != std::string_view::npos && !status) {
      throw InputError({file, {number, 1}}, "the exit status is not a number",
                       "write `<command> :: exit <n>`");
    }
    runs.emplace(trim(line.substr(0, mark)), status);
  }
}

Runs read_runs(const std::vector<std::string>& files, const GitRepository& repository,
               std::vector<Finding>& findings) {
  Runs runs;
  std::vector<Document> records;
  std::set<std::string> outputs;
  for (const std::string& file : files) {
    const std::string text = decode_text(read_input(file), input_name(file));
    outputs.insert(relative_path(real_path(file), repository.root()));
    if (!trim(text).starts_with('{') || contains(text.substr(0, text.find('\n')), kExitMark)) {
      read_lines(text, input_name(file), runs);
      continue;
    }
    require_conforms(
        records.emplace_back(read_document(text, input_name(file), {.syntax = Syntax::kJson})),
        "run-record.schema.json");
    const std::vector<std::string> produced = strings_of(records.back().root["produced"]);
    outputs.insert(produced.begin(), produced.end());
  }
  const TreeState state = records.empty() ? TreeState{} : TreeState::of(repository);
  for (const Document& record : records) {
    const std::vector<std::string> had = strings_of(record.root["untracked"]);
    std::set<std::string> left_out = outputs;
    std::erase_if(left_out, [&](const std::string& path) {
      return !state.untracked.contains(path) || holds(had, path);
    });
    if (record.root["tree"].as_string() != state.digest(left_out)) {
      findings.emplace_back(kRecordStale, record.locate("/tree"), "these gates ran on another tree")
          .hint = "run them again";
      continue;
    }
    for (const Value& gate : record.root["gates"].items()) {
      runs.emplace(gate["command"].as_string(), gate["exit"].as_integer());
    }
  }
  return runs;
}

}  // namespace

Report reconcile(const BranchRequest& request, const std::vector<std::string>& files) {
  const Branch branch = Branch::open(request);
  Report report{.command = "gates reconcile"};
  const std::vector<Gate> owed = owed_gates(branch, {}, report.findings);
  const Runs runs = read_runs(files, branch.repository, report.findings);
  std::size_t ran = 0;
  std::size_t unmeasured = 0;
  bool claimed = false;
  for (const Gate& gate : owed) {
    const auto [first, last] = runs.equal_range(gate.command);
    // Red stays red, but a gate that was not measured may have been run again.
    const auto red = std::find_if(first, last, [](const auto& run) {
      return run.second.value_or(0) != 0 && run.second != 3;
    });
    const bool is_run = std::any_of(first, last, [](const auto& run) { return run.second != 3; });
    claimed = claimed || std::any_of(first, last, [](const auto& run) { return !run.second; });
    if (is_run) {
      ++ran;
    }
    if (!is_run && first != last) {
      ++unmeasured;
    }
    report.subjects.push_back(subject_of(gate));
    const auto add = [&](const Rule& rule, const std::string& what) -> Finding& {
      Finding& finding = report.findings.emplace_back(rule, gate.location,
                                                      fmt::format("`{}` {}", gate.name, what));
      finding.subject = gate.name;
      return finding;
    };
    if (first == last) {
      add(kGateUnrun, fmt::format("is owed ({}), and did not run", gate.reason)).hint =
          gate.command;
    } else if (red != last) {
      add(kGateFailed, fmt::format("exited with {}", *red->second));
    } else if (!is_run) {
      add(kGateNotMeasured, "exited with 3").effect = Effect::kUndecided;
    }
  }
  report.verdict = verdict_of(report.findings);
  report.summary =
      fmt::format("{} derived, {} run, {} NOT-MEASURED ({})", owed.size(), ran, unmeasured,
                  claimed ? "CLAIMED: a line has no exit status" : "DERIVED");
  report.fields.set("tally", Value()
                                 .set("derived", count_value(owed.size()))
                                 .set("run", count_value(ran))
                                 .set("not_measured", count_value(unmeasured))
                                 .set("claimed", Value::boolean(claimed)));
  return report;
}

}  // namespace semproof::dispatch
