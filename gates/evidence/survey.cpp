#include "gates/evidence/survey.h"

#include "gates/config/sections/coverage.h"
#include "gates/contracts/classifier.h"
#include "gates/evidence/listed.h"
#include "gates/evidence/selector.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::evidence {
namespace {

using contracts::Measurement;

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
        contracts_(contracts_of(branch_, Author::kBranch)),
        gauge_(evidence, collector, request, contracts_),
        maker_(branch_, gauge_.committed(), request.no_exec) {}

  void run() {
    const bool discovers = branch_.config.get<ContractSettings>().discovers;
    std::set<std::string> taken = listed(contracts_);
    const std::vector<PathPair> candidates = candidates_under(branch_.config, taken);
    if (discovers) {
      discover(candidates, public_members());
    } else {
      note_unlisted(candidates);
    }
    if (is_reconfigured()) {
      taken = listed(contracts_of(branch_, Author::kBase));
      if (branch_.old_config.get<ContractSettings>().discovers) {
        if (discovers) {
          std::ranges::for_each(candidates,
                                [&](const PathPair& file) { taken.insert(file.name()); });
        }
        discover(candidates_under(branch_.old_config, taken),
                 discovers ? std::vector<PackagePair>() : public_members());
      }
    }
    if (discovers && contracts_.empty()) {
      require_any_contract(candidates);
    }
    gauge_.remember();
  }

 private:
  std::set<std::string> listed(const std::vector<Contract>& contracts) {
    return measure_listed(contracts, evidence_, layout_, gauge_, maker_, collector_);
  }

  [[nodiscard]] bool is_reconfigured() {
    return any_of(std::array{"contracts", "discover", "irrelevant", "seeds"},
                  [this](const char* key) {
                    return !branch_.config.same_section(branch_.old_config, key);
                  }) ||
           any_of(branch_.config.get<ContractSettings>().entries,
                  [this](const ContractEntry& entry) {
                    return gauge_.committed().changes->has(entry.scenario);
                  });
  }

  [[nodiscard]] std::vector<PathPair> candidates_under(const Config& config,
                                                       const std::set<std::string>& taken) const {
    const PathRules& irrelevant = config.get<CoverageSettings>().irrelevant;
    if (config.get<ContractSettings>().discovers) {
      return select_candidates(layout_.files(), layout_, folder_, taken, irrelevant);
    }
    const std::vector<PathPair> changed =
        mapped(branch_.touched, [](const std::string& path) { return PathPair{"", path}; });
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
    collector_.add(gauge_.measure(gauge_.committed(),
                                  {.files = std::move(files),
                                   .packages = std::move(packages),
                                   .choice = contracts::Choice::kDiscovered,
                                   .pieces = gauge_.pieces()},
                                  {}),
                   {});
  }

  std::vector<std::string> contracts_among(const std::vector<PathPair>& files) {
    sources::Source source(gauge_.committed().after, gauge_.committed().new_documents, {});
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
      return gauge_.pieces().contains(file.name()) || file_name(file.name()) == "package.json";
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
      collector_.add_unmeasured(
          "", {}, NotMeasured({}, "no contract was found", std::string(kNameYourContracts)));
    }
  }

  Evidence& evidence_;
  const Branch& branch_;
  const Layout& layout_;
  Collector& collector_;
  const Request& request_;
  std::string folder_;
  std::vector<Contract> contracts_;
  Gauge gauge_;
  SideMaker maker_;
};

}  // namespace

void survey_contracts(Evidence& evidence, const Layout& layout, Collector& collector,
                      const Request& request, const std::string& folder) {
  Survey(evidence, layout, collector, request, folder).run();
}

}  // namespace semproof::evidence
