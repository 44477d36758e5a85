#include "gates/probe/probe.h"

#include <array>

#include "gates/policy/comparison.h"
#include "gates/traffic/session/scenario_secrets.h"
#include "gates/workspace/checkout.h"
#include "gates/workspace/files.h"
#include "gates/workspace/process.h"
#include "validator/base/error.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::probe {
namespace {

bool is_url(std::string_view operand) { return contains(operand, "://"); }

/// Finds the folder in which each side's server runs: the one that corresponds to the scenario's.
class Places {
 public:
  explicit Places(const Request& request)
      : request_(request), home_(real_path(join_path(parent_path(request.scenario), "."))) {}

  /// `copy` is filled if the operand is a git ref.
  std::string folder_of(const std::string& operand, const TemporaryFolder& copy) const {
    if (is_folder(operand)) {
      for (const std::string* side : {&operand, &request_.before, &request_.after}) {
        if (is_folder(*side) && is_within(home_, real_path(*side))) {
          return below(operand, relative_path(home_, real_path(*side)));
        }
      }
      return operand;
    }
    const std::optional<GitRepository> repository = GitRepository::find();
    const std::optional<std::string> commit =
        repository ? repository->try_resolve(operand) : std::nullopt;
    if (!commit) {
      throw InputError({}, quote(operand) + " is no folder, git ref or URL",
                       "a URL starts with http:// or https://");
    }
    copy_commit(*repository, *commit, copy.path());
    const std::string root = real_path(repository->root());
    return below(copy.path(), is_within(home_, root) ? relative_path(home_, root) : ".");
  }

 private:
  static std::string below(const std::string& root, const std::string& part) {
    const std::string folder = normalise_path(join_path(root, part));
    return is_folder(folder) ? folder : root;
  }

  const Request& request_;
  std::string home_;
};

/// A side's own document if it has one, and otherwise the one beside the scenario.
std::optional<probing::Description> description_for(const std::string& folder,
                                                    const TemporaryFolder& copy,
                                                    const Request& request,
                                                    const traffic::Scenario& scenario) {
  if (scenario.openapi.empty()) {
    return std::nullopt;
  }
  const std::string own = join_path(folder, scenario.openapi);
  const std::string shared = join_path(parent_path(request.scenario), scenario.openapi);
  if (!folder.empty() && is_file(own)) {
    return probing::Description::read(own, copy.path());
  }
  if (!is_file(shared)) {
    throw InputError({scenario.file},
                     "its `openapi` names " + shared + ", and there is no such file",
                     "the path starts at the scenario's folder");
  }
  return probing::Description::read(shared);
}

void write_witnesses(traffic::Scenario witnesses, const Request& request, Report& report) {
  const std::string& path = *request.written_scenario;
  if (is_file(request.scenario)) {
    witnesses.secrets_from =
        relative_path(real_path(request.scenario), parent_path(real_path(path)));
  }
  const Value written = write_scenario(witnesses);
  const bool is_yaml = path.ends_with(".yaml") || path.ends_with(".yml");
  write_file_atomically(path, is_yaml ? to_yaml(written) : to_pretty_json(written) + "\n");
  report.notes.push_back("the witnesses are in " + path + ", which `semproof record` plays");
}

/// A copy of a commit is gone after the run, and its path would change every fingerprint.
void name_by_scenario(const TemporaryFolder& copy, const std::string& folder,
                      const Request& request, Report& report) {
  for (Finding& finding : report.findings) {
    if (std::string& file = finding.location.file; is_within(file, copy.path())) {
      file = normalise_path(join_path(parent_path(request.scenario), relative_path(file, folder)));
    }
  }
}

}  // namespace

Report run(const Request& request) {
  const traffic::Scenario scenario = traffic::load_scenario(request.scenario);
  if (request.written_scenario &&
      real_path(*request.written_scenario) == real_path(request.scenario)) {
    throw InputError({*request.written_scenario}, "the witnesses would replace their own scenario",
                     "name another file with --write-scenario");
  }
  const InterruptGuard guard;
  const Places places(request);
  const std::array<TemporaryFolder, 2> copies;
  const auto build_of = [&](const std::string& operand, const TemporaryFolder& copy) {
    probing::Build build{.server = scenario.server};
    (is_url(operand) ? build.url : build.folder) =
        is_url(operand) ? operand : places.folder_of(operand, copy);
    build.description = description_for(build.folder, copy, request, scenario);
    return build;
  };
  const probing::Build before = build_of(request.before, copies[0]);
  const probing::Build after = build_of(request.after, copies[1]);
  probing::Probed probed = probing::probe(scenario, before, after, request.config, request.options);
  Report& report = probed.report;
  name_by_scenario(copies[0], before.folder, request, report);
  name_by_scenario(copies[1], after.folder, request, report);
  report.verdict = policy::hold_comparison(report, request.config, {.allow = request.allow});
  if (request.written_scenario && !request.options.dry_run) {
    write_witnesses(std::move(probed.witnesses), request, report);
  }
  return std::move(report);
}

}  // namespace semproof::probe
