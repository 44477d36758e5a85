#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <span>

#include "gates/config/sections/coverage.h"
#include "gates/report/render.h"
#include "gates/report/wording.h"
#include "gates/self_test/self_test.h"
#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"
#include "gates/workspace/process.h"
#include "tools/cli/delivery.h"
#include "tools/cli/help.h"
#include "tools/cli/parameters.h"
#include "tools/cli/parse.h"
#include "tools/cli/streams.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/document/writer.h"

namespace semproof::cli {
namespace {

constexpr int kUsageStatus = 2;
constexpr std::string_view kGatePrefix = "semproof-";

const Rule kPrerequisiteMissing{{
    .id = "prerequisite-missing",
    .gate = "any",
    .severity = Severity::kWarning,
    .summary = "The gate could not start its work",
    .explanation =
        "Something that the gate needs is absent, such as the merge base in a shallow "
        "clone. Nothing was judged, so the result is not measured, and never a pass. The "
        "message says what to supply.",
}};

using Words = std::span<const std::string>;

const Command* find_command(std::string_view name) {
  for (const Command* command : Command::all()) {
    if (!name.empty() && (command->name == name || command->alias == name)) {
      return command;
    }
  }
  return nullptr;
}

bool is_gate(std::string_view word) {
  const std::vector<const Command*> commands = Command::all();
  return find_command(word) != nullptr ||
         std::any_of(commands.begin(), commands.end(),
                     [word](const Command* each) { return gate_of(*each) == word; });
}

[[noreturn]] void refuse_command(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Command* command : Command::all()) {
    names.insert(names.end(), {command->name, gate_of(*command)});
  }
  throw InputError({}, fmt::format("unknown command {}", quote(name)),
                   suggest(name, names, "see `semproof --help`"));
}

Report unmeasured_report(const NotMeasured& error) {
  Finding finding(kPrerequisiteMissing, error.location(), error.cause());
  finding.effect = Effect::kUndecided;
  finding.hint = error.remedy();
  return {.verdict = Verdict::kNotMeasured, .findings = {finding}};
}

/// A command that needs no configuration is not stopped by a broken one.
bool warns_of_unmeasured(const Arguments& arguments) {
  try {
    return arguments.config().get<CoverageSettings>().unmeasured == Unmeasured::kWarn;
  } catch (const InputError&) {
    return false;
  }
}

int run_command(const CommandText& command, const Arguments& arguments) {
  const Delivery delivery(arguments);
  static_cast<void>(
      arguments.jobs());  // A bad count is wrong usage, even where no thread is needed.
  Report report;
  try {
    // Parsing and comparing recurse, so they need a worker's stack.
    parallel_for(1, 1, [&](std::size_t) { report = command.run(arguments); });
  } catch (const NotMeasured& error) {
    report = unmeasured_report(error);
  }
  report.command = report.command.empty() ? command.name : report.command;
  // A gate that accounts for changed files has asked the configuration of the side that it judged.
  if (report.verdict == Verdict::kNotMeasured && !report.coverage) {
    report.unmeasured_warns = report.unmeasured_warns || warns_of_unmeasured(arguments);
  }
  delivery.send(report);
  return exit_status(report);
}

int run_self_test(std::string_view gate, Words words) {
  const Arguments arguments = parse_arguments({.name = gate}, words);
  const Delivery delivery(arguments);
  const Report report =
      self_test::run(embedded_batteries(), gate, own_executable(), arguments.jobs());
  delivery.send(report);
  return exit_status(report);
}

/// No command was named: only a gate with several commands, or nothing at all.
int run_overview(std::string_view gate, Words words) {
  if (words.size() == 1) {
    if (const std::string hint = suggest(words.front(), {"--version"}, ""); !hint.empty()) {
      throw InputError({}, fmt::format("unknown option {}", words.front()), hint);
    }
  }
  const Arguments arguments = parse_arguments({.name = gate}, words);
  if (arguments.has("--help")) {
    write_output_stream(overview_help(gate));
    return 0;
  }
  write_error_stream(overview_help(gate));
  return kUsageStatus;
}

int dispatch(Words words) {
  std::string name;
  while (!words.empty() && !words.front().starts_with('-') && find_command(name) == nullptr) {
    name += (name.empty() ? "" : " ") + words.front();
    words = words.subspan(1);
    if (!is_gate(name)) {
      refuse_command(name);
    }
  }
  if (words.size() == 1 && words.front() == "--version") {
    write_output_stream(fmt::format("semproof {}\n", version()));
    return 0;
  }
  const Command* command = find_command(name);
  if (holds(Words(words.begin(), std::find(words.begin(), words.end(), "--")), "--self-test")) {
    return run_self_test(command != nullptr ? gate_of(*command) : name, words);
  }
  if (command == nullptr) {
    return run_overview(name, words);
  }
  const Arguments arguments = parse_arguments(*command, words);
  if (arguments.has("--help")) {
    write_output_stream(command_help(*command));
    return 0;
  }
  return run_command(*command, arguments);
}

/// The words of the command line, as if `semproof` itself had been called.
std::vector<std::string> spell_out(std::span<char*> given) {
  std::vector<std::string> words(given.begin(), given.end());
  if (words.empty()) {
    return words;
  }
  const std::string program = file_name(words.front());
  if (program.starts_with(kGatePrefix) && is_gate(program.substr(kGatePrefix.size()))) {
    words.front() = program.substr(kGatePrefix.size());
  } else {
    words.erase(words.begin());
  }
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  return words;
}

void complain(std::string_view cause, std::string_view remedy) {
  std::string text;
  for (const std::string_view line : split_lines(cause)) {
    text += fmt::format("{}{}\n", text.empty() ? "semproof: error: " : "    ", printable(line));
  }
  for (const std::string_view line : split_lines(remedy)) {
    text += fmt::format("    {}\n", printable(line));
  }
  write_error_stream(text);
}

int run_program(std::span<char*> given) {
  try {
    return dispatch(spell_out(given));
  } catch (const NotMeasured& error) {
    complain(error.what(), error.remedy());
  } catch (const Error& error) {
    complain(error.what(), error.remedy());
    return kUsageStatus;
  } catch (const std::bad_alloc&) {
    complain("out of memory, so nothing was measured", "allow more memory, or fewer --jobs");
  } catch (const std::exception& error) {
    complain(error.what(), "this is a fault in semproof, and nothing was measured");
  }
  return exit_status(Verdict::kNotMeasured);
}

}  // namespace
}  // namespace semproof::cli

int main(int argc, char** argv) {
  return semproof::cli::run_program({argv, static_cast<std::size_t>(argc)});
}
