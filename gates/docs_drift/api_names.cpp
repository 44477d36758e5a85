#include "gates/docs_drift/api_names.h"

#include "gates/contracts/measure.h"
#include "gates/packages/workspace.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::docs_drift {
namespace {

sources::Origin origin_of(const FileTreePtr& tree, const std::vector<changeset::Package>& packages,
                          const Branch& branch) {
  sources::Origin origin{tree, {}, branch.repository.root()};
  for (const changeset::Package& package : packages) {
    origin.packages.emplace(package.name, package.folder);
  }
  return origin;
}

contracts::Measurement measure_types(const Branch& branch) {
  const auto packages_in = [&](const FileTreePtr& tree) {
    return changeset::read_workspace(*tree, branch.config.folder(), branch.config).packages;
  };
  const std::vector<changeset::Package> packages = packages_in(branch.after);
  sources::Sides sides(
      origin_of(branch.before, packages_in(branch.before), branch),
      origin_of(branch.after, packages, branch),
      std::make_unique<sources::Changes>(branch.before, branch.after, branch.affected_paths(),
                                         branch.submodules));
  contracts::Selection selection;
  for (const changeset::Package& package : packages) {
    const auto old = sides.before.packages.find(package.name);
    if (!package.is_private && old != sides.before.packages.end()) {
      selection.packages.push_back({package.name, old->second, package.folder});
    }
  }
  return contracts::measure(sides, selection, {.kind = "typescript", .config = &branch.config});
}

}  // namespace

ApiNames changed_api_names(const Branch& branch) {
  ApiNames found;
  contracts::Measurement measurement;
  try {
    measurement = measure_types(branch);
  } catch (const InputError& error) {
    found.gaps.emplace_back(error.what());
  }
  for (const Finding& finding : measurement.findings) {
    // "open(options).retryLimit" names the export `open` and the member `retryLimit`.
    const std::string_view name = finding.fields["export"].as_string();
    const std::string_view path = finding.fields["member"].as_string();
    if (!name.empty()) {
      found.names.push_back({std::string(name), false, finding.location.file});
    }
    const std::size_t dot = path.rfind('.');
    if (dot != std::string_view::npos && dot + 1 < path.size()) {
      const std::string_view member = path.substr(dot + 1);
      found.names.push_back({std::string(member.substr(0, member.find_first_of("([<"))), true,
                             finding.location.file});
    }
  }
  for (const contracts::Unread& unread : measurement.unread) {
    found.gaps.push_back(unread.cause);
  }
  sort_distinct(found.gaps);
  return found;
}

}  // namespace semproof::docs_drift
