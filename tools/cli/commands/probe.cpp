#include "gates/probe/probe.h"

#include "tools/cli/command.h"

namespace semproof::cli {
namespace {

Report run_probe(const Arguments& arguments) {
  probing::Options options{
      .seed = static_cast<std::uint64_t>(arguments.integer_or("--seed", 1)),
      .time_limit_seconds = static_cast<double>(arguments.integer_or(
          "--time-limit", static_cast<std::int64_t>(probing::kDefaultSeconds), 1)),
      .allowed_hosts = arguments.values("--allow-host"),
      .excluded = arguments.values("--exclude"),
      .strict = arguments.has("--strict"),
      .require_coverage = arguments.has("--require-coverage"),
      .no_exec = arguments.no_exec(),
      .dry_run = arguments.has("--dry-run"),
      .progress = [&](std::string_view line) { arguments.progress(line); }};
  if (arguments.has("--requests")) {
    options.requests = static_cast<std::size_t>(arguments.integer_or("--requests", 1, 1));
  }
  return probe::run({*arguments.value("SCENARIO"), *arguments.value("--before"),
                     *arguments.value("--after"), arguments.value("--write-scenario"),
                     arguments.allowed_level(), std::move(options), arguments.config()});
}

const Command kProbe{{
    .name = "probe",
    .summary = "Generate requests, send them to two builds of a server, and report what differs",
    .example = "semproof probe probe.yaml --before main --after .",
    .parameters =
        {
            {"SCENARIO", "", "A scenario with `openapi` or a few steps, or a HAR", Count::kOne},
            {"--before", "BUILD", "The old build: a folder, a git ref or a URL", Count::kOne},
            {"--after", "BUILD", "The new one", Count::kOne},
            {"--requests", "N",
             "Send each server this many (default: all that is planned, up to 6000)"},
            {"--seed", "N", "Another number gives other values in another order (default: 1)"},
            {"--time-limit", "SECONDS", "Stop after this long (default: 900)"},
            {"--exclude", "ROUTE", "Never send such a request, as in 'POST /reset'", Count::kAny},
            {"--write-scenario", "FILE", "Save the witnesses as a scenario that `record` plays"},
            {"--allow-host", "HOST", "Write to this host, though it is not loopback", Count::kAny},
            {"--strict", "", "Fail on any changed value"},
            {"--require-coverage", "",
             "Take an operation that accepted no request for not measured"},
            {"--dry-run", "", "Only check the scenario, the documents and the URLs"},
            kAllowOption,
        },
    .run = run_probe,
}};

}  // namespace
}  // namespace semproof::cli
