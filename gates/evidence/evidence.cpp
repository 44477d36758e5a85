#include "gates/evidence/evidence.h"

#include <fmt/core.h>

#include <set>

#include "gates/config/sections/contracts.h"
#include "gates/config/sections/seeds.h"
#include "gates/contracts/measurement.h"
#include "gates/evidence/reach.h"
#include "gates/evidence/rules.h"
#include "gates/evidence/side_maker.h"
#include "gates/sources/reference_memo.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::evidence {
namespace {

using changeset::Package;

class Gatherer {
 public:
  explicit Gatherer(const Request& request)
      : request_(request),
        evidence_{Branch::open(request.branch)},
        branch_(evidence_.branch),
        changed_(branch_.changed_paths()),
        touched_(branch_.affected_paths()),
        bumped_(bumped_dependencies(branch_)),
        sides_(branch_, request.no_exec),
        memo_(branch_.repository.root()) {}

  Evidence gather() {
    const Config& config = branch_.config;
    const Config old_config = old_configuration();
    const std::string folder = changeset::project_folder(branch_.repository.root(), config);
    evidence_.conventions = config.get<changeset::Conventions>();
    evidence_.workspace = changeset::read_workspace(*branch_.after, folder, config);
    const bool reshaped =
        any_of(changed_, changeset::shapes_workspace) || holds(changed_, config.file());
    evidence_.old_workspace = reshaped ? old_workspace(folder, old_config) : evidence_.workspace;

    contracts_ = configured_contracts(config);
    if (config.get<ContractSettings>().discovers) {
      contracts_.push_back(discovered(folder));
    }
    for (const Contract& contract : contracts_) {
      measure(contract, true);
    }
    if (const std::vector<Glob>& seeds = config.get<SeedSettings>().files; !seeds.empty()) {
      measure({.folder = config.folder(), .included = seeds}, false);
    }
    if (!config.same_section(old_config, "contracts")) {
      for (const Contract& contract : configured_contracts(old_config)) {
        if (contract.is_committed() || !any_of(contracts_, [&](const Contract& kept) {
              return kept.anchor() == contract.anchor();
            })) {
          measure(contract, false);
        }
      }
    }
    if (!config.get<ContractSettings>().discovers && old_config.get<ContractSettings>().discovers) {
      std::vector<std::string> touched = changed_;
      std::erase_if(touched, [&](const std::string& path) { return !is_within(path, folder); });
      measure({.files = find_contracts(*branch_.before, touched, request_.jobs)}, false);
    }
    note_outsiders(folder);
    if (changed_.empty() && branch_.base == branch_.head && !branch_.staged) {
      evidence_.notes.emplace_back(
          "the base is the current commit, and no file differs from it; --base names another");
    }
    memo_.save();
    return std::move(evidence_);
  }

 private:
  Config old_configuration() {
    const Config& config = branch_.config;
    const std::string usual = join_path(config.folder(), kConfigName);
    if (!holds(changed_, config.file()) && !holds(changed_, usual)) {
      return config;
    }
    Config old;
    try {
      old = Config::from_tree(*branch_.before, config.folder());
    } catch (const InputError& error) {
      evidence_.notes.push_back(
          fmt::format("the old configuration cannot be read: {}", error.what()));
    }
    for (const std::string_view key :
         {"base", "policy", "preset", "rules", "contracts", "changesets"}) {
      if (old.exists() && !config.same_section(old, key)) {
        Finding& finding = evidence_.findings.emplace_back(
            kConfigChanged, config.locate_section(key),
            fmt::format("this branch changes `{}` in {}", key, old.file()));
        finding.identity = key;
      }
    }
    return old;
  }

  /// A branch may be there to mend a broken package.json.
  changeset::Workspace old_workspace(const std::string& folder, const Config& config) {
    try {
      return changeset::read_workspace(*branch_.before, folder, config);
    } catch (const InputError& error) {
      evidence_.notes.push_back(fmt::format("the old workspace cannot be read: {}", error.what()));
      return evidence_.workspace;
    }
  }

  Contract discovered(const std::string& folder) {
    Contract contract{
        .files = find_contracts(*branch_.after, branch_.after->list_below(folder), request_.jobs)};
    std::vector<std::string> touched = changed_;
    std::erase_if(touched, [&](const std::string& path) { return !is_within(path, folder); });
    append(contract.files, find_contracts(*branch_.before, touched, request_.jobs));
    sort_distinct(contract.files);
    if (!contract.files.empty()) {
      evidence_.notes.push_back(fmt::format(
          "found {} with no `contracts` in semproof.yaml: {}; `semproof init` writes them down",
          counted(contract.files.size(), "contract"), list_in_words(contract.files, 12)));
    }
    return contract;
  }

  [[nodiscard]] bool is_declared(const std::string& path) const {
    return any_of(contracts_, [&](const Contract& each) { return each.mentions(path); });
  }

  void note_outsiders(const std::string& folder) {
    std::vector<std::string> paths = changed_;
    std::erase_if(paths, [&](const std::string& path) {
      return !is_within(path, folder) || !is_candidate(path) || measured_.contains(path) ||
             is_declared(path) || !branch_.after->exists(path);
    });
    branch_.after->prefetch(paths);
    std::erase_if(paths, [&](const std::string& path) {
      return !contracts::resembles_contract(path, branch_.after->read(path));
    });
    if (!paths.empty()) {
      evidence_.notes.push_back("changed and like a contract, but not named under `contracts`: " +
                                list_in_words(paths));
    }
  }

  PackageChange& package_named(const std::string& name) {
    const auto [at, added] = evidence_.packages.try_emplace(name);
    PackageChange& change = at->second;
    if (!added) {
      return change;
    }
    const Package* old = evidence_.old_workspace.find(name);
    const Package* now = evidence_.workspace.find(name);
    change.removed = old != nullptr && now == nullptr;
    change.package = now != nullptr ? *now : Package{.name = name};
    change.old_version = old != nullptr ? old->version : change.package.version;
    if (old == nullptr && now == nullptr) {
      evidence_.workspace.packages.push_back(change.package);
    }
    if ((old == nullptr || old->is_private) &&
        (now == nullptr ? old != nullptr : now->is_private)) {
      change.exempt = "private";
    } else if (evidence_.old_workspace.settings.ignores(name) &&
               evidence_.workspace.settings.ignores(name)) {
      change.exempt = "ignored";
    }
    return change;
  }

  /// Without a package.json, the repository is the package.
  std::string owner_of(const Contract& contract, const std::string& path) {
    if (!contract.package.empty()) {
      return contract.package;
    }
    const Package* old = evidence_.old_workspace.owner(path);
    const Package* now = evidence_.workspace.owner(path);
    const bool is_gone = branch_.before->exists(path) && !branch_.after->exists(path);
    const Package* owner = now == nullptr || (is_gone && old != nullptr) ? old : now;
    return owner != nullptr ? owner->name : file_name(branch_.repository.root());
  }

  void unmeasured(const Contract& contract, const std::string& package, const Error& error) {
    Finding& finding = evidence_.findings.emplace_back(
        kContractUnmeasured, error.location().file.empty() ? contract.location : error.location(),
        error.cause());
    finding.effect = Effect::kUndecided;
    finding.hint = error.remedy();
    finding.identity = error.cause();
    finding.package = package.empty() ? "" : package_named(package).package.name;
  }

  /// What a contract names, and was not read.
  void report_gaps(const Contract& contract, const Sides& sides,
                   const std::vector<std::string>& paths) {
    const auto seen = [&](const std::string& path) {
      return relative_path("/" + path, "/" + contract.folder);
    };
    for (const Glob& glob : contract.included) {
      const auto is_covered = [&](const std::string& path) {
        return glob.covers(seen(join_path(sides.mount, path)));
      };
      if (!any_of(paths, is_covered)) {
        unmeasured(contract, "",
                   NotMeasured(contract.location, "no file lies at " + glob.pattern()));
      }
      for (const std::string& folder : branch_.submodules) {
        if (glob.covers(seen(folder)) || glob.may_match_below(seen(folder))) {
          unmeasured(contract, owner_of(contract, folder),
                     NotMeasured({folder}, "this submodule changed, and its files are not read",
                                 "compare its two commits with `semproof diff` inside it"));
        }
      }
    }
  }

  void measure(const Contract& contract, bool is_current) {
    const std::string anchor = contract.anchor();
    const std::string package = anchor.empty() ? "" : owner_of(contract, anchor);
    try {
      const Package* owner = evidence_.workspace.find(package);
      const Sides sides = sides_.make(contract, owner != nullptr ? owner->folder : contract.folder);
      contracts::Selection selection{contract.scenario.empty()
                                         ? contract.select(*sides.before, *sides.after, sides.mount)
                                         : sides.after->list()};
      selection.named = contract.named(selection.paths, sides.mount);
      selection.reach = reach_of(evidence_, contracts_, bumped_, sides.mount);
      selection.reads_any_name = true;
      const bool is_empty =
          selection.named.empty() && !any_of(selection.paths, contracts::may_be_contract);
      if (sides.committed) {
        std::erase_if(selection.paths, [&](const std::string& path) {
          return !is_current && measured_.contains(path);
        });
        measured_.insert(selection.paths.begin(), selection.paths.end());
        selection.changed = touched_;
        selection.self_contained = &memo_.ids;
      }
      if (is_empty && is_current) {
        unmeasured(
            contract, "",
            NotMeasured(contract.location,
                        anchor.empty() ? "no contract was found" : "no contract lies at " + anchor,
                        "name your contracts under `contracts` in semproof.yaml; one that is built "
                        "needs `generate`"));
      }
      if (!is_empty && is_current) {
        report_gaps(contract, sides, selection.paths);
      }
      absorb(contract, sides,
             contracts::measure(sides.before, sides.after, selection, options_of(contract)));
      note_moves(contract, selection.paths);
    } catch (const NotMeasured& error) {
      unmeasured(contract, package, error);
    }
  }

  [[nodiscard]] contracts::Options options_of(const Contract& contract) const {
    return {.role = contract.role,
            .strict = contract.strict,
            .kind = contract.kind,
            .jobs = request_.jobs,
            .today = request_.today,
            .config = &branch_.config,
            .allowed_paths = request_.allowed_paths};
  }

  void absorb(const Contract& contract, const Sides& sides, contracts::Measurement measurement) {
    std::map<std::string, std::pair<std::string, bool>> by_subject;
    for (Subject& subject : measurement.subjects) {
      subject.file = join_path(sides.mount, subject.file);
      const std::string package = owner_of(contract, subject.file);
      const bool authorable =
          contract.authorable.value_or(subject.fields["kind"].as_string() == "schema" ||
                                       subject.fields["authorable"].as_boolean());
      by_subject[subject.name] = {package, authorable};
      PackageChange& change = package_named(package);
      if (const Value* versions = subject.fields.find("versions")) {
        change.apis.push_back({std::string((*versions)["before"].as_string()),
                               std::string((*versions)["after"].as_string()),
                               subject.change->level});
      }
      subject.fields.set("package", Value::string(package));
      evidence_.subjects.push_back(std::move(subject));
    }
    for (Finding& finding : measurement.findings) {
      finding.location.file = join_path(sides.mount, finding.location.file);
      finding.package = by_subject[finding.subject].first;
      if (finding.effect && by_subject[finding.subject].second) {
        finding.authorable = true;
      }
      evidence_.findings.push_back(std::move(finding));
    }
    const std::vector<std::string> named = contract.named(measurement.doubtful, sides.mount);
    std::erase_if(measurement.doubtful,
                  [&](const std::string& path) { return is_fixture(path) && !holds(named, path); });
    for (const std::string& path : measurement.doubtful) {
      const std::string whole = join_path(sides.mount, path);
      unmeasured(contract, owner_of(contract, whole),
                 NotMeasured({whole}, whole + " changed, and is not read as any kind of contract",
                             "if it is one, write it as JSON or YAML and set its `kind` under "
                             "`contracts`; otherwise `exclude` it"));
    }
    std::erase_if(measurement.skipped, [&](const std::string& path) {
      return holds(measurement.doubtful, path) || !contracts::may_be_contract(path) ||
             file_name(path) == "package.json" || !holds(changed_, path);
    });
    if (!measurement.skipped.empty()) {
      evidence_.notes.push_back("changed, but no known kind of contract: " +
                                list_in_words(measurement.skipped));
    }
    append(evidence_.notes, std::move(measurement.notes));
  }

  /// Lists the packages of unchanged contracts too, and notices one that changed hands.
  void note_moves(const Contract& contract, const std::vector<std::string>& paths) {
    std::set<std::string> folders;
    for (const std::string& path : paths) {
      if (!contracts::may_be_contract(path) || !branch_.before->exists(path) ||
          !folders.insert(parent_path(path)).second) {
        continue;
      }
      const std::string now = package_named(owner_of(contract, path)).package.name;
      const Package* old = evidence_.old_workspace.owner(path);
      if (!contract.package.empty() || old == nullptr || old->name == now) {
        continue;
      }
      Finding& finding = evidence_.findings.emplace_back(
          kContractMoved, Location{path},
          fmt::format("the contracts here moved from {} to {}", old->name, now));
      finding.effect = Effect::kNarrowing;
      finding.breaking = true;
      finding.level = Level::kMajor;
      finding.identity = now;
      finding.package = package_named(old->name).package.name;
    }
  }

  const Request& request_;
  Evidence evidence_;
  const Branch& branch_;
  std::vector<std::string> changed_;
  std::vector<std::string> touched_;
  std::set<std::string> bumped_;
  std::vector<Contract> contracts_;
  SideMaker sides_;
  sources::ReferenceMemo memo_;
  std::unordered_set<std::string> measured_;
};

}  // namespace

Evidence gather_evidence(const Request& request) {
  Evidence evidence = Gatherer(request).gather();
  group_repeats(evidence.findings);
  return evidence;
}

}  // namespace semproof::evidence
