#include "gates/evidence/survey.h"

#include "gates/config/sections/coverage.h"
#include "gates/contracts/classifier.h"
#include "gates/contracts/measure.h"
#include "gates/evidence/selector.h"
#include "gates/evidence/side_maker.h"
#include "gates/sources/reference_memo.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::evidence {
namespace {

using contracts::Measurement;
using contracts::Selection;

sources::Origin origin_of(const FileTreePtr& tree, const changeset::Workspace& workspace,
                          const Branch& branch) {
  sources::Origin origin{tree, {}, branch.repository.root()};
  for (const changeset::Package& package : workspace.packages) {
    origin.packages.emplace(package.name, package.folder);
  }
  return origin;
}

Booking booking_of(const Contract& contract, std::string mount = {}) {
  return {contract.entry.package, contract.entry.authorable, std::move(mount)};
}

std::vector<std::string> names_of(const std::vector<PathPair>& files) {
  return mapped(files, [](const PathPair& file) { return file.name(); });
}

class Survey {
 public:
  Survey(Evidence& evidence, const Layout& layout, Collector& collector, const Request& request,
         std::string folder)
      : evidence_(evidence),
        branch_(evidence.branch),
        layout_(layout),
        collector_(collector),
        request_(request),
        folder_(std::move(folder)),
        committed_(
            origin_of(branch_.before, evidence.old_workspace, branch_),
            origin_of(branch_.after, evidence.workspace, branch_),
            std::make_unique<sources::Changes>(branch_.before, branch_.after,
                                               branch_.affected_paths(), branch_.submodules)),
        maker_(branch_, committed_, request.no_exec),
        memo_(branch_.repository.git_folder()),
        reach_{.changes = committed_.changes.get(), .branch = &committed_.new_documents} {
    for (const sources::Origin* origin : {&committed_.after, &committed_.before}) {
      reach_.packages.insert(origin->packages.begin(), origin->packages.end());
    }
  }

  void run() {
    const std::vector<Contract> contracts = contracts_of(branch_, Author::kBranch);
    reach_.declared = mapped(contracts, [](const Contract& each) { return each.path_rules(); });
    fetch_changed_documents();

    const bool discovers = branch_.config.get<ContractSettings>().discovers;
    std::set<std::string> taken = measure_listed(contracts);
    const std::vector<PathPair> candidates = candidates_under(branch_.config, taken);
    if (discovers) {
      discover(candidates, public_members());
    } else {
      note_unlisted(candidates);
    }
    if (is_reconfigured()) {
      taken = measure_listed(contracts_of(branch_, Author::kBase));
      if (branch_.old_config.get<ContractSettings>().discovers) {
        if (discovers) {
          std::ranges::for_each(candidates,
                                [&](const PathPair& file) { taken.insert(file.name()); });
        }
        discover(candidates_under(branch_.old_config, taken),
                 discovers ? std::vector<PackagePair>() : public_members());
      }
    }
    if (discovers && contracts.empty()) {
      require_any_contract(candidates);
    }
    memo_.save();
  }

 private:
  [[nodiscard]] bool is_reconfigured() const {
    return any_of(std::array{"contracts", "discover", "irrelevant", "seeds"},
                  [this](const char* key) {
                    return !branch_.config.same_section(branch_.old_config, key);
                  }) ||
           any_of(branch_.config.get<ContractSettings>().entries,
                  [this](const ContractEntry& entry) {
                    return committed_.changes->has(entry.scenario);
                  });
  }

  /// So that git is run once, and not once for each entry.
  void fetch_changed_documents() const {
    std::vector<std::string> paths = committed_.changes->paths();
    std::erase_if(paths, std::not_fn(sources::has_document_name));
    branch_.before->prefetch(paths);
    branch_.after->prefetch(paths);
  }

  [[nodiscard]] contracts::Options options_for(const ContractEntry& entry) const {
    contracts::Options options{.role = entry.role,
                               .is_role_stated = entry.is_role_stated,
                               .strict = entry.strict,
                               .kind = entry.kind,
                               .jobs = request_.jobs,
                               .today = request_.today,
                               .config = &branch_.config,
                               .allowed_paths = request_.allowed_paths,
                               .runner = {.may_run_users_code = !request_.no_exec}};
    if (entry.time_limit_seconds > 0) {
      options.runner.limits.seconds = entry.time_limit_seconds;
    }
    return options;
  }

  Measurement measure(sources::Sides& sides, Selection selection, const ContractEntry& entry) {
    if (request_.packages) {
      const Booking booking{entry.package};
      std::erase_if(selection.files, [&](const PathPair& file) {
        return !request_.takes(
            collector_.owner_of(join_path(selection.mount, file.name()), booking));
      });
      std::erase_if(selection.packages, [&](const PackagePair& package) {
        return !request_.takes(entry.package.empty() ? package.name : entry.package);
      });
    }
    selection.repository = &reach_;
    selection.self_contained = &memo_.ids;
    Measurement measurement = contracts::measure(sides, selection, options_for(entry));
    if (selection.mount.empty()) {
      pieces_.merge(measurement.pieces);
    }
    return measurement;
  }

  /// Returns the files that the contracts mention, among which no others are to be looked for.
  std::set<std::string> measure_listed(const std::vector<Contract>& contracts) {
    std::set<std::string> taken;
    for (const Contract& contract : contracts) {
      std::vector<PathPair> files = mentioned_by(contract, layout_);
      if (!is_for_code(contract)) {
        std::ranges::for_each(files, [&](const PathPair& file) { taken.insert(file.name()); });
      }
      if (contract.author == Author::kBranch || !is_kept(contract, branch_)) {
        measure_contract(contract, std::move(files));
      }
    }
    return taken;
  }

  void measure_contract(const Contract& contract, std::vector<PathPair> files) {
    if (is_committed(contract)) {
      Selection selection = select_listed(contract, std::move(files), committed_, "");
      note_owners(contract, selection.files);
      measure_selection(contract, committed_, std::move(selection));
      return;
    }
    const std::string package = collector_.owner_of(contract.anchor(), booking_of(contract));
    if (!request_.takes(package)) {
      return;
    }
    try {
      if (contract.entry.probe) {
        collector_.add(maker_.probe(contract), booking_of(contract));
        return;
      }
      const changeset::Package* owner = evidence_.workspace.find(package);
      const MadeSides made =
          maker_.make(contract, owner != nullptr ? owner->folder : contract.folder);
      const sources::Sides& sides = *made.sides;
      measure_selection(
          contract, *made.sides,
          select_listed(contract, contracts::pair_by_path(*sides.before.tree, *sides.after.tree),
                        sides, made.mount));
    } catch (const NotMeasured& error) {
      Finding& finding = collector_.add_unmeasured(package, contract.entry.location, error);
      // A declared break may well be the reason why the base's steps no longer play.
      if (contract.author == Author::kBase) {
        finding.subject = contract.entry.scenario;
      }
    }
  }

  void measure_selection(const Contract& contract, sources::Sides& sides, Selection selection) {
    selection.packages = select_packages(contract, layout_);
    if (!contract.entry.baseline.empty()) {
      std::erase_if(selection.packages,
                    [&](const auto& each) { return each.after != selection.mount; });
      std::ranges::for_each(selection.packages, [](auto& each) { each.before = each.after = ""; });
    }
    if (!contract.is_optional) {
      report_gaps(contract, selection);
    }
    if (!selection.packages.empty()) {
      std::erase_if(selection.files,
                    [](const PathPair& file) { return file_name(file.name()) == "package.json"; });
    }
    const Booking booking = booking_of(contract, selection.mount);
    Measurement measurement = measure(sides, std::move(selection), contract.entry);
    add_changed_submodules(contract, measurement);
    note_skipped(measurement, booking.mount);
    collector_.add(std::move(measurement), booking);
  }

  /// What a contract names, and is not there.
  void report_gaps(const Contract& contract, const Selection& selection) {
    const Location& place = contract.entry.location;
    const bool has_any = !selection.named.empty() || !selection.packages.empty() ||
                         any_of(selection.files, [&](const PathPair& file) {
                           return is_for_code(contract) || contracts::may_be_contract(file.name());
                         });
    if (!has_any) {
      collector_.add_unmeasured(
          "", place,
          NotMeasured(place, "no contract lies at " + contract.anchor(), std::string(kNameThem)));
      return;
    }
    for (const Glob& glob : contract.entry.included) {
      const auto covers = [&](const std::string& path) {
        return !path.empty() &&
               glob.covers(seen_from(contract.folder, join_path(selection.mount, path)));
      };
      if (!any_of(selection.files, [&](const PathPair& file) {
            return covers(file.after) || covers(file.before);
          })) {
        collector_.add_unmeasured("", place,
                                  NotMeasured(place, "no file lies at " + glob.pattern()));
      }
    }
  }

  /// Git does not list a submodule's files, so no path of a contract can select them.
  void add_changed_submodules(const Contract& contract, Measurement& measurement) const {
    for (const std::string& folder : branch_.submodules) {
      const std::string seen = seen_from(contract.folder, folder);
      const auto reaches = [&](const Glob& glob) {
        return glob.covers(seen) || glob.may_match_below(seen);
      };
      if (any_of(contract.entry.included, reaches) && !contract.excludes(folder) &&
          contract.entry.baseline.empty()) {
        measurement.unread.push_back(
            contracts::unread_for(folder, sources::unread_submodule(folder)));
      }
    }
  }

  void note_skipped(const Measurement& measurement, const std::string& mount) {
    std::vector<std::string> paths = mapped(
        measurement.skipped, [&](const auto& skipped) { return join_path(mount, skipped.file); });
    std::erase_if(paths, [this](const std::string& path) {
      return !sources::has_document_name(path) || file_name(path) == "package.json" ||
             !committed_.changes->has(path);
    });
    const std::string note = "changed, but no known kind of contract: " + list_in_words(paths);
    if (!paths.empty() && !holds(evidence_.notes, note)) {
      evidence_.notes.push_back(note);
    }
  }

  /// Lists the packages of unchanged contracts too, and notices a contract that changed hands.
  void note_owners(const Contract& contract, const std::vector<PathPair>& files) {
    const ContractEntry& other = contract.counterpart ? *contract.counterpart : contract.entry;
    const bool is_branch = contract.author == Author::kBranch;
    const std::string was_set = is_branch ? other.package : contract.entry.package;
    const Booking booking{is_branch ? contract.entry.package : other.package};
    std::set<std::string> folders;
    for (const PathPair& file : files) {
      if (file.before.empty() || !sources::has_document_name(file.name()) ||
          !folders.insert(parent_path(file.name())).second) {
        continue;
      }
      const std::string now = collector_.owner_of(file.name(), booking);
      const changeset::Package* by_place = layout_.old_owner(file.before);
      const std::string old = was_set.empty() && by_place != nullptr ? by_place->name : was_set;
      if (!request_.takes(now) && !request_.takes(old)) {
        continue;
      }
      // To name a better owner in semproof.yaml is no break, unless it then promises nothing.
      const bool is_exempt = collector_.package_named(now).exempt != Exemption::kNone;
      if (!old.empty() && old != now &&
          (is_exempt || (was_set.empty() && booking.package.empty()))) {
        collector_.add_move(file.name(), old, now);
      }
    }
  }

  [[nodiscard]] std::vector<PathPair> candidates_under(const Config& config,
                                                       const std::set<std::string>& taken) const {
    const PathRules& irrelevant = config.get<CoverageSettings>().irrelevant;
    if (config.get<ContractSettings>().discovers) {
      return select_candidates(layout_.files(), layout_, folder_, taken, irrelevant);
    }
    std::vector<PathPair> changed;
    for (const std::string& path : branch_.touched) {
      changed.push_back({"", path});
    }
    return select_candidates(changed, layout_, folder_, taken, irrelevant);
  }

  [[nodiscard]] std::vector<PackagePair> public_members() const {
    std::vector<PackagePair> packages = layout_.members();
    std::erase_if(packages, [this](const PackagePair& package) {
      const std::string& folder = package.after ? *package.after : *package.before;
      return !layout_.is_public(package.name) || !is_within(folder, folder_) ||
             sources::is_fixture(folder);
    });
    return packages;
  }

  void discover(std::vector<PathPair> files, std::vector<PackagePair> packages) {
    for (const PackagePair& package : packages) {
      if (package.after && request_.takes(package.name)) {
        collector_.package_named(package.name);
      }
    }
    if (layout_.is_reshaped()) {
      note_discovered_moves(files);
    }
    collector_.add(measure(committed_,
                           {.files = std::move(files),
                            .packages = std::move(packages),
                            .choice = contracts::Choice::kDiscovered,
                            .pieces = pieces_},
                           {}),
                   {});
  }

  std::vector<std::string> contracts_among(const std::vector<PathPair>& files) {
    sources::Source source(committed_.after, committed_.new_documents, {});
    return mapped(contracts::find_contracts(source, names_of(files), request_.jobs),
                  [](const contracts::FoundContract& found) { return found.path; });
  }

  void note_discovered_moves(std::vector<PathPair> files) {
    const auto old_name = [this](const std::string& path) {
      const changeset::Package* owner = layout_.old_owner(path);
      return owner != nullptr ? owner->name : "";
    };
    std::erase_if(files, [&](const PathPair& file) {
      return file.before != file.after || old_name(file.before).empty() ||
             !request_.takes(old_name(file.before)) ||
             old_name(file.before) == collector_.owner_of(file.after, {});
    });
    for (const std::string& path : contracts_among(files)) {
      collector_.add_move(path, old_name(path), collector_.owner_of(path, {}));
    }
  }

  void note_unlisted(std::vector<PathPair> changed) {
    std::erase_if(changed, [this](const PathPair& file) {
      return pieces_.contains(file.name()) || file_name(file.name()) == "package.json";
    });
    Measurement unlisted;
    const std::vector<std::string> paths = contracts_among(changed);
    for (const std::string& path : paths) {
      unlisted.skipped.push_back({path, "it is like a contract, but `contracts` does not name it"});
    }
    if (!paths.empty()) {
      unlisted.notes.push_back("changed and like a contract, but not named under `contracts`: " +
                               list_in_words(paths));
    }
    collector_.add(std::move(unlisted), {});
  }

  /// A gate that has nothing to look at would pass for ever.
  void require_any_contract(const std::vector<PathPair>& candidates) {
    if (!evidence_.subjects.empty() || !collector_.account().unread.empty() ||
        !evidence_.workspace.packages.empty()) {
      return;
    }
    const std::vector<std::string> paths = contracts_among(candidates);
    for (const std::string& path : paths) {
      collector_.package_named(collector_.owner_of(path, {}));
    }
    if (paths.empty()) {
      collector_.add_unmeasured("", {},
                                NotMeasured({}, "no contract was found", std::string(kNameThem)));
    }
  }

  static constexpr std::string_view kNameThem =
      "name your contracts under `contracts` in semproof.yaml; one that is built needs `generate`";

  Evidence& evidence_;
  const Branch& branch_;
  const Layout& layout_;
  Collector& collector_;
  const Request& request_;
  std::string folder_;
  sources::Sides committed_;
  SideMaker maker_;
  sources::ReferenceMemo memo_;
  sources::RepositoryReach reach_;
  std::set<std::string> pieces_;
};

}  // namespace

void survey_contracts(Evidence& evidence, const Layout& layout, Collector& collector,
                      const Request& request, const std::string& folder) {
  Survey(evidence, layout, collector, request, folder).run();
}

}  // namespace semproof::evidence
