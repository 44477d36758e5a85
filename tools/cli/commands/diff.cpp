#include "gates/diff/diff.h"

#include "gates/contracts/kind.h"
#include "tools/cli/command.h"

namespace semproof::cli {
namespace {

Report run_diff(const Arguments& arguments) {
  const Config config = arguments.config();
  static auto* const kLeftovers = new std::shared_ptr<void>;  // Never freed.
  return diff::run({
      .before = arguments.value_or("BEFORE", ""),
      .after = arguments.value_or("AFTER", ""),
      .exclude = arguments.values("--exclude"),
      .allow = arguments.allowed_level(),
      .options = {.role = parse_role(arguments.value_or("--role", "input")).value_or(Role::kInput),
                  .is_role_stated = arguments.has("--role"),
                  .strict = arguments.has("--strict"),
                  .kind = arguments.value_or("--kind", ""),
                  .jobs = arguments.jobs(),
                  .today = arguments.today(),
                  .config = &config,
                  .allowed_paths = arguments.values("--allow-path"),
                  .cross_check = arguments.has("--cross-check"),
                  .check_version = arguments.has("--check-version"),
                  .grace_days = arguments.has("--grace-days")
                                    ? std::optional(std::min<std::int64_t>(
                                          arguments.integer_or("--grace-days", 0), 36500))
                                    : std::nullopt,
                  .tolerant_clients = arguments.has("--tolerant-clients"),
                  .shard = arguments.shard().value_or(Shard{}),
                  .runner = {.may_run_users_code = !arguments.no_exec()}},
      .requires_coverage = arguments.has("--require-coverage"),
      .sharded = arguments.has("--shard"),
      .leftovers = kLeftovers,
  });
}

const Command kDiff{{
    .name = "diff",
    .alias = {},
    .summary = "Prove what a change does to contracts, and derive its semver level",
    .example = "semproof diff main:schemas schemas --role output",
    .parameters =
        {
            {"BEFORE", "", "The old file, folder, .tgz package or REF:path", Count::kOne, {}},
            {"AFTER", "", "The new one", Count::kOne, {}},
            {"--role",
             "ROLE",
             "Who writes the documents of a bare schema: clients (input, the default) or you",
             Count::kOptional,
             {"input", "output", "both"}},
            {"--strict",
             "",
             "Count typing a new optional property of an open object as breaking",
             Count::kOptional,
             {}},
            kAllowOption,
            {"--kind", "KIND", "Read every document as this kind, instead of detecting it",
             Count::kOptional, contracts::kind_names()},
            {"--exclude", "GLOB", "Leave out these paths of a folder or package", Count::kAny, {}},
            {"--grace-days", "N", "How far ahead the sunset of a new deprecation must lie"},
            {"--tolerant-clients", "",
             "Count a new enum value or union branch in a response as minor"},
            {"--check-version", "",
             "Fail if info.version or the package's version understates the level"},
            {"--cross-check", "", "Warn where valijson disagrees about a witness (drafts 4 and 7)"},
            kRequireCoverageOption,
            kTodayOption,
            kAllowPathOption,
            kShardOption,
        },
    .run = run_diff,
}};

}  // namespace
}  // namespace semproof::cli
