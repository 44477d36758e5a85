#include "gates/ablate/ablate.h"

#include "gates/workspace/process.h"
#include "tools/cli/command.h"
#include "validator/base/sequence.h"

namespace semproof::cli {
namespace {

Report run_ablate(const Arguments& arguments) {
  if (arguments.has("--restore")) {
    return ablate::restore(arguments.value_or("--file", ""));
  }
  ablate::Request request{
      .file = arguments.value_or("--file", ""),
      .anchor = arguments.value_or("--anchor", ""),
      .replacement = arguments.value_or("--replacement", ""),
      .occurrences = static_cast<std::size_t>(arguments.integer_or("--expect", 1, 1)),
      .must_turn_red = mapped(arguments.values("--red"), shell_command),
      .must_stay_green = mapped(arguments.values("--green"), shell_command),
      .with_control = !arguments.has("--no-control"),
      .time_limit_seconds = static_cast<double>(arguments.integer_or("--timeout", 0, 1)),
      .no_exec = arguments.no_exec()};
  if (arguments.has("COMMAND")) {
    request.must_turn_red.insert(request.must_turn_red.begin(), arguments.values("COMMAND"));
  }
  if (request.file.empty() || request.must_turn_red.empty() ||
      arguments.has("--replacement") == arguments.has("--delete")) {
    throw InputError(
        {}, "ablate needs --file, --anchor, one of --replacement and --delete, and a command",
        "see `semproof ablate --help`");
  }
  return ablate::run(request);
}

const Command kAblate{{
    .name = "ablate",
    .summary = "Mutate a file, expect a command to turn red, and restore the file",
    .example =
        "semproof ablate --file src/limit.ts --anchor '<= MAX' --replacement '< MAX' -- npm test",
    .parameters =
        {
            {"COMMAND", "", "After --: a program and its arguments, which must turn red",
             Count::kAny},
            {"--file", "FILE", "The file to mutate"},
            {"--anchor", "TEXT", "The text to replace"},
            {"--replacement", "TEXT", "What to put in its place"},
            {"--delete", "", "Put nothing in its place"},
            {"--expect", "N", "How often the anchor occurs (default: 1)"},
            {"--red", "LINE", "A shell command that must turn red too", Count::kAny},
            {"--green", "LINE", "A shell command that must stay green", Count::kAny},
            {"--no-control", "", "Do not run the red commands again on the restored file"},
            {"--timeout", "SECONDS", "The time limit of each command"},
            {"--restore", "", "Only put back what an interrupted run left mutated"},
        },
    .run = run_ablate,
}};

}  // namespace
}  // namespace semproof::cli
