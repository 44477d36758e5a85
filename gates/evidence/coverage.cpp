#include "gates/evidence/coverage.h"

#include <algorithm>

#include "gates/config/sections/coverage.h"
#include "gates/contracts/coverage.h"
#include "gates/contracts/offered.h"
#include "validator/base/sequence.h"

namespace semproof::evidence {
namespace {

/// What was read through a link was read of the link, and of the file that it leads to.
contracts::Measurement through_links(contracts::Measurement account, const Branch& branch) {
  std::vector<std::string> linked = branch.before->linked_paths();
  append(linked, branch.after->linked_paths());
  sort_distinct(linked);
  const auto changes_behind = [&](const std::string& path) {
    const bool is_indirect = std::ranges::binary_search(linked, path) || !branch.submodules.empty();
    return is_indirect ? branch.changes_behind(path) : std::vector<std::string>();
  };
  std::vector<contracts::Reading> further;
  for (const contracts::Reading& reading : account.readings) {
    for (std::string& path : changes_behind(reading.file)) {
      const std::string left_out = holds(branch.submodules, path)
                                       ? "only the contracts in this submodule were compared"
                                       : reading.left_out;
      further.push_back({std::move(path), left_out, reading.kind});
    }
  }
  append(account.readings, std::move(further));
  for (contracts::Unread& unread : account.unread) {
    for (const std::string& path : std::vector(unread.behind)) {
      append(unread.behind, changes_behind(path));
    }
    append(unread.behind, changes_behind(unread.file));
  }
  return account;
}

/// The files that moved with their package and kept their bytes, under both their names.
std::set<std::string> merely_moved(const Branch& branch, const Layout& layout) {
  std::vector<PathPair> moved;
  std::vector<std::string> without_id;
  for (const PathPair& file : layout.is_reshaped() ? layout.files() : std::vector<PathPair>()) {
    if (!file.before.empty() && !file.after.empty() && file.before != file.after) {
      moved.push_back(file);
      if (branch.after->content_id(file.after).empty()) {
        without_id.push_back(file.before);
      }
    }
  }
  branch.before->prefetch(without_id);
  std::set<std::string> paths;
  for (const PathPair& file : moved) {
    const std::string_view id = branch.after->content_id(file.after);
    if (id.empty() ? branch.before->read(file.before) == branch.after->read(file.after)
                   : branch.before->content_id(file.before) == id) {
      paths.insert({file.before, file.after});
    }
  }
  return paths;
}

/// A package may bundle its siblings, and be built by files that belong to no package, so what is
/// not covered there can change it too.
void mark_lower_bounds(Evidence& evidence) {
  std::set<std::string> unsure;
  bool is_shared_file_uncovered = false;
  for (const CoverageRow& row : evidence.coverage) {
    if (row.status == CoverageStatus::kUncovered || row.status == CoverageStatus::kUnreadable) {
      unsure.insert(row.package);
      is_shared_file_uncovered =
          is_shared_file_uncovered || (!evidence.workspace.is_member(row.package) &&
                                       !evidence.old_workspace.is_member(row.package));
    }
  }
  for (std::size_t known = 0; known < unsure.size();) {
    known = unsure.size();
    for (const changeset::Package& package : evidence.workspace.packages) {
      if (any_of(package.dependencies,
                 [&](const auto& each) { return unsure.contains(each.name); })) {
        unsure.insert(package.name);
      }
    }
  }
  for (auto& [name, change] : evidence.packages) {
    change.is_lower_bound = is_shared_file_uncovered || unsure.contains(name);
  }
}

}  // namespace

void account_for_changes(Evidence& evidence, Collector& collector, const Layout& layout,
                         const Request& request) {
  const Branch& branch = evidence.branch;
  const std::set<std::string> moved = merely_moved(branch, layout);
  contracts::OfferedFiles offered(*branch.after);
  const std::vector<contracts::ChangedFile> files =
      mapped(branch.touched, [&](const std::string& path) {
        const std::string folder = layout.member_folder(path);
        return contracts::ChangedFile{path, collector.package_of(path), folder,
                                      moved.contains(path), offered.has(folder, path)};
      });
  evidence.coverage = account_for(files, through_links(collector.account(), branch),
                                  branch.config.get<CoverageSettings>().irrelevant);
  for (CoverageRow& row : evidence.coverage) {
    if (row.file == branch.config.file() && row.status == CoverageStatus::kUncovered) {
      row.status = CoverageStatus::kIrrelevant;
      row.reason = "it is semproof's configuration";
    }
  }
  mark_lower_bounds(evidence);
  std::erase_if(evidence.coverage,
                [&](const CoverageRow& row) { return !request.takes(row.package); });
  for (const CoverageRow& row : evidence.coverage) {
    const bool is_listed =
        evidence.packages.contains(row.package) || evidence.workspace.is_member(row.package);
    if (row.status == CoverageStatus::kUncovered && is_listed) {
      PackageChange& change = collector.package_named(row.package);
      ++change.uncovered;
      change.is_lower_bound = true;
    }
  }
  if (request.requires_coverage) {
    append(evidence.findings, contracts::uncovered_findings(evidence.coverage));
  }
}

}  // namespace semproof::evidence
