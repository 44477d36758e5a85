#include "gates/generated/generated.h"

#include <fmt/core.h>

#include <filesystem>

#include "gates/config/branch.h"
#include "gates/config/sections/generated.h"
#include "gates/workspace/checkout.h"
#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"
#include "gates/workspace/process.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::generated {
namespace {

const Rule kArtifactStale{{
    .id = "artifact-stale",
    .gate = "generated",
    .summary = "A generated file is not what its generator writes",
    .explanation = "It differs, is missing, or is no longer written. --fix brings it up to date, "
                   "unless its entry is a `ratchet`, which only a person may change.",
}};

const Rule kGeneratorFailed{{
    .id = "generator-failed",
    .gate = "generated",
    .severity = Severity::kWarning,
    .summary = "A generator did not run to its end, or wrote nothing",
    .explanation = "Nothing is known about its files, so the result is not measured, and --fix "
                   "leaves them alone.",
}};

/// A file that should have other content; none, if it should be gone.
struct Stale {
  std::string path;
  std::optional<std::string> content;
  std::string how;
  bool is_executable = false;
};

struct Regeneration {
  std::vector<Stale> stale{};
  std::size_t files = 0;
  std::optional<Finding> failure{};
};

/// Links some of what git ignores into the copy. A generator can write through such a link.
void lend_ignored(const GitRepository& repository, const std::string& copy,
                  const std::function<bool(const std::string&)>& is_lent) {
  const std::string output = repository.run(
      {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
  for (const std::string_view entry : words(output, {"\0", 1})) {
    const std::string path = normalise_path(entry);
    std::error_code taken;
    if (is_lent(path)) {
      std::filesystem::create_symlink(join_path(repository.root(), path), join_path(copy, path),
                                      taken);
    }
  }
}

Regeneration regenerate(const GeneratorEntry& entry, const Config& config,
                        const GitRepository& repository, bool no_exec) {
  const std::string& command = entry.command;
  const auto fail = [&](const std::string& what, std::string log) {
    Finding finding(kGeneratorFailed, entry.location, fmt::format("`{}` {}", command, what));
    finding.effect = Effect::kUndecided;
    finding.identity = command;
    finding.hint = std::move(log);
    return Regeneration{.failure = std::move(finding)};
  };
  if (no_exec) {
    return fail("did not run, under --no-exec", "");
  }
  const std::vector<Glob>& globs = entry.outputs;
  const auto seen = [&](const std::string& path) {
    return relative_path("/" + path, "/" + config.folder());
  };
  const auto is_output = [&](const std::string& path) {
    return any_of(globs, [&](const Glob& glob) { return glob.covers(seen(path)); });
  };
  const TemporaryFolder copy;
  const FileTreePtr tree = work_tree(repository);
  tree->copy_to(copy.path(), {});
  std::vector<std::string> paths = list_files(copy.path());
  std::erase_if(paths, std::not_fn(is_output));
  if (!entry.edits_in_place) {
    for (const std::string& path : paths) {
      remove_file(join_path(copy.path(), path));
    }
  }
  lend_ignored(repository, copy.path(), [&](const std::string& path) {
    const auto covers = [&](const Glob& glob) { return glob.covers(seen(path)); };
    const auto holds_output = [&](const Glob& glob) {
      return is_within(glob.pattern(), seen(path));
    };
    return (file_name(path) == "node_modules" || any_of(entry.lent, covers)) && !is_output(path) &&
           !any_of(globs, holds_output);
  });
  const ProcessResult result =
      run_process(script_command(command), {.folder = join_path(copy.path(), config.folder()),
                                            .environment = {{"SEMPROOF_ROOT", repository.root()},
                                                            {"GIT_DIR", std::nullopt},
                                                            {"GIT_INDEX_FILE", std::nullopt}},
                                            .merge_errors = true,
                                            .time_limit_seconds = entry.time_limit_seconds});
  std::vector<std::string> written = list_files(copy.path());
  std::erase_if(written, std::not_fn(is_output));
  if (!result.succeeded() || written.empty()) {
    return fail(result.succeeded() ? "wrote none of its files" : describe_ending(result),
                tail_of(result.output));
  }
  append(paths, written);
  sort_distinct(paths);
  Regeneration regeneration{.files = written.size()};
  for (const std::string& path : paths) {
    const auto content = [&](const FileTree& side) {
      return side.exists(path) ? std::optional(side.read(path)) : std::nullopt;
    };
    const std::optional<std::string> old = content(*tree);
    if (std::optional<std::string> fresh = content(*folder_tree(copy.path())); fresh != old) {
      const char* how = !fresh ? "is no longer generated" : (old ? "is stale" : "is missing");
      regeneration.stale.push_back(
          {path, std::move(fresh), how, is_executable(join_path(copy.path(), path))});
    }
  }
  return regeneration;
}

/// False for a file that should be gone, and that git could not give back.
bool fix(const Stale& file, const GitRepository& repository) {
  const std::string path = join_path(repository.root(), file.path);
  if (!file.content) {
    const std::string literal = ":(literal)" + file.path;
    return repository.run({"ls-files", "--modified", "--others", "--", literal}).empty() &&
           remove_file(path);
  }
  write_file_atomically(path, *file.content);
  if (file.is_executable) {
    using std::filesystem::perms;
    std::filesystem::permissions(path, perms::owner_exec | perms::group_exec | perms::others_exec,
                                 std::filesystem::perm_options::add);
  }
  return true;
}

}  // namespace

Report run(const Request& request) {
  const GitRepository repository = GitRepository::open();
  const Config config = find_config_below(repository.root(), request.config_path);
  const std::vector<GeneratorEntry>& entries = config.get<GeneratedSettings>().entries;
  if (entries.empty()) {
    throw NotMeasured({config.file()}, "no generated file is declared",
                      "list them under `generated` in semproof.yaml");
  }
  const std::vector<Regeneration> results =
      parallel_map(entries.size(), request.jobs, [&](std::size_t index) {
        return regenerate(entries[index], config, repository, request.no_exec);
      });
  Report report{.command = "generated"};
  std::size_t files = 0;
  std::size_t stale = 0;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const GeneratorEntry& entry = entries[index];
    const Regeneration& result = results[index];
    const std::string& name = entry.name;
    const bool fixes = request.fix && !entry.is_ratchet;
    report.subjects.push_back(
        {.name = name,
         .valid = result.failure ? std::nullopt : std::optional(fixes || result.stale.empty())});
    if (result.failure) {
      report.findings.push_back(*result.failure);
    }
    for (const Stale& file : result.stale) {
      const bool fixed = fixes && fix(file, repository);
      Finding& finding = report.findings.emplace_back(
          kArtifactStale, Location{file.path},
          file.path + " " + file.how + (fixed ? ", and was fixed" : ""));
      finding.subject = name;
      if (fixed) {
        finding.severity = Severity::kNote;
      } else if (fixes) {
        report.subjects.back().valid = false;
        finding.hint = "git has no copy of it, so remove it yourself";
      } else {
        finding.hint = entry.is_ratchet ? "it is a ratchet: change it by hand"
                                        : "run `semproof generated --fix`";
      }
    }
    files += result.files;
    stale += result.stale.size();
  }
  report.verdict = verdict_of(report.findings);
  report.summary = fmt::format("{} regenerated, {} stale", counted(files, "file"), stale);
  return report;
}

}  // namespace semproof::generated
