#include "gates/evidence/listed.h"

#include "gates/contracts/classifier.h"
#include "gates/evidence/selector.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::evidence {
namespace {

using contracts::Measurement;
using contracts::Selection;

Booking booking_of(const Contract& contract, std::string mount = {}) {
  return {contract.entry.package, contract.entry.authorable, std::move(mount)};
}

class ListedContracts {
 public:
  ListedContracts(const Evidence& evidence, const Layout& layout, Gauge& gauge, SideMaker& maker,
                  Collector& collector)
      : evidence_(evidence),
        branch_(evidence.branch),
        layout_(layout),
        gauge_(gauge),
        maker_(maker),
        collector_(collector) {}

  std::set<std::string> run(const std::vector<Contract>& contracts) {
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

 private:
  void measure_contract(const Contract& contract, std::vector<PathPair> files) {
    if (is_committed(contract)) {
      Selection selection = select_listed(contract, std::move(files), gauge_.committed(), "");
      note_owners(contract, selection.files);
      measure_selection(contract, gauge_.committed(), std::move(selection));
      return;
    }
    const std::string package = collector_.owner_of(contract.anchor(), booking_of(contract));
    if (!gauge_.request().takes(package)) {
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
    Measurement measurement = gauge_.measure(sides, std::move(selection), contract.entry);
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
      collector_.add_unmeasured("", place,
                                NotMeasured(place, "no contract lies at " + contract.anchor(),
                                            std::string(kNameYourContracts)));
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

  void note_skipped(Measurement& measurement, const std::string& mount) {
    std::vector<std::string> paths = mapped(
        measurement.skipped, [&](const auto& skipped) { return join_path(mount, skipped.file); });
    std::erase_if(paths, [this](const std::string& path) {
      return !sources::has_document_name(path) || file_name(path) == "package.json" ||
             !gauge_.committed().changes->has(path);
    });
    if (!paths.empty()) {
      measurement.notes.push_back("changed, but no known kind of contract: " +
                                  list_in_words(paths));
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
      if (!gauge_.request().takes(now) && !gauge_.request().takes(old)) {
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

  const Evidence& evidence_;
  const Branch& branch_;
  const Layout& layout_;
  Gauge& gauge_;
  SideMaker& maker_;
  Collector& collector_;
};

}  // namespace

std::set<std::string> measure_listed(const std::vector<Contract>& contracts,
                                     const Evidence& evidence, const Layout& layout, Gauge& gauge,
                                     SideMaker& maker, Collector& collector) {
  return ListedContracts(evidence, layout, gauge, maker, collector).run(contracts);
}

}  // namespace semproof::evidence
