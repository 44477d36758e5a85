#include "gates/evidence/gauge.h"

#include "gates/contracts/measure.h"
#include "validator/base/sequence.h"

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

}  // namespace

Gauge::Gauge(const Evidence& evidence, const Collector& collector, const Request& request,
             const std::vector<Contract>& contracts)
    : branch_(evidence.branch),
      collector_(collector),
      request_(request),
      committed_(origin_of(branch_.before, evidence.old_workspace, branch_),
                 origin_of(branch_.after, evidence.workspace, branch_),
                 std::make_unique<sources::Changes>(branch_.before, branch_.after,
                                                    branch_.affected_paths(), branch_.submodules)),
      memo_(branch_.repository.git_folder()),
      reach_{.changes = committed_.changes.get(), .branch = &committed_.new_documents} {
  for (const sources::Origin* origin : {&committed_.after, &committed_.before}) {
    reach_.packages.insert(origin->packages.begin(), origin->packages.end());
  }
  reach_.declared = mapped(contracts, [](const Contract& each) { return each.path_rules(); });

  // So that git is run once, and not once for each entry.
  std::vector<std::string> paths = committed_.changes->paths();
  std::erase_if(paths, std::not_fn(sources::has_document_name));
  branch_.before->prefetch(paths);
  branch_.after->prefetch(paths);
}

contracts::Options Gauge::options_for(const ContractEntry& entry) const {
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

Measurement Gauge::measure(sources::Sides& sides, Selection selection, const ContractEntry& entry) {
  if (request_.packages) {
    const Booking booking{entry.package};
    std::erase_if(selection.files, [&](const PathPair& file) {
      return !request_.takes(collector_.owner_of(join_path(selection.mount, file.name()), booking));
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

}  // namespace semproof::evidence
