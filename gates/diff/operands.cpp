#include "gates/diff/operands.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "gates/config/sections/coverage.h"
#include "gates/contracts/coverage.h"
#include "gates/contracts/measure.h"
#include "gates/contracts/offered.h"
#include "gates/contracts/version.h"
#include "gates/packages/workspace.h"
#include "gates/sources/operand.h"
#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"
#include "ledgers/script/tokens.h"
#include "validator/base/sequence.h"

namespace semproof::diff {
namespace {

using contracts::Measurement;
using contracts::PackagePair;
using contracts::PathPair;
using sources::Operand;

constexpr std::string_view kManifest = "package.json";

/// The finding goes with the subject that changed most, so that its shard reports it.
void hold_package_version(const FileTree& before, const FileTree& after, Measurement& measurement) {
  if (!before.exists(kManifest) || !after.exists(kManifest)) {
    if (before.exists(kManifest) || after.exists(kManifest)) {
      measurement.notes.emplace_back(
          "only one side has a package.json, so its version is not checked");
    }
    return;
  }
  const Document old = before.load(kManifest);
  const Document now = after.load(kManifest);
  const Value& version = now.root["version"];
  if (version.is_null() && old.root["version"].is_null()) {
    return;
  }
  const Subject& worst = *std::ranges::max_element(
      measurement.subjects, {}, [](const Subject& s) { return s.change.value_or(Change{}).level; });
  if (std::optional<Finding> fault = contracts::hold_version(
          "the package's version", {now.name, version.position(), "/version"},
          old.root["version"].as_string(), version.as_string(), measurement.change().level)) {
    fault->subject = worst.name;
    measurement.findings.push_back(*std::move(fault));
  }
}

/// The package at the root of a tree, or the members of the workspace there.
std::vector<changeset::Package> packages_in(const FileTree& tree) {
  if (!tree.exists(kManifest) && !tree.exists("pnpm-workspace.yaml")) {
    return {};
  }
  try {
    std::vector<changeset::Package> packages = changeset::read_workspace(tree, "", {}).packages;
    const changeset::Package* root =
        first_of(packages, [](const changeset::Package& each) { return each.folder.empty(); });
    return root != nullptr ? std::vector{*root} : packages;
  } catch (const InputError&) {
    return {};  // The kind that reads package.json reports it, if it changed.
  }
}

/// Two single packages are a pair even under different names. Of a workspace, the public members
/// are paired by name.
std::vector<PackagePair> pair_packages(const std::vector<changeset::Package>& before,
                                       const std::vector<changeset::Package>& after) {
  if (before.size() == 1 && after.size() == 1) {
    return {{after[0].name, before[0].folder, after[0].folder}};
  }
  std::map<std::string, PackagePair> by_name;
  std::set<std::string> public_names;
  for (const auto& [packages, side] :
       {std::pair(&before, &PackagePair::before), std::pair(&after, &PackagePair::after)}) {
    for (const changeset::Package& package : *packages) {
      by_name.try_emplace(package.name, PackagePair{package.name}).first->second.*side =
          package.folder;
      if (!package.is_private) {
        public_names.insert(package.name);
      }
    }
  }
  return mapped(public_names, [&](const std::string& name) { return by_name.at(name); });
}

/// A tarball has no `node_modules`, so it is read with those of the other side, if that has a
/// folder.
sources::Origin origin_of(const Operand& operand, const std::vector<changeset::Package>& packages,
                          const Operand& other) {
  sources::Origin origin{operand.tree};
  for (const changeset::Package& package : packages) {
    origin.packages.emplace(package.name, package.folder);
  }
  const std::optional<std::string>& folder = operand.folder ? operand.folder : other.folder;
  origin.installed = folder ? absolute_path(*folder) : "";
  return origin;
}

void refuse_malformed(const Measurement& measurement) {
  for (const contracts::Unread& unread : measurement.unread) {
    if (unread.hindrance == contracts::Hindrance::kMalformed) {
      throw InputError(unread.location, unread.cause, unread.remedy);
    }
  }
}

std::shared_ptr<sources::Sides> open_sides(const sources::Origin& before,
                                           const sources::Origin& after, const Request& request) {
  auto sides = std::make_shared<sources::Sides>(before, after);
  if (request.leftovers != nullptr) {
    *request.leftovers = sides;
  }
  return sides;
}

Measured measure_two_files(const Operand& before, const Operand& after, const Request& request) {
  const auto sides =
      open_sides(origin_of(before, {}, after), origin_of(after, {}, before), request);
  Measurement measurement = measure(
      *sides, {.files = {{*before.file, *after.file}}, .choice = contracts::Choice::kTwoFiles},
      request.options);
  refuse_malformed(measurement);
  return {std::move(measurement)};
}

class FolderComparison {
 public:
  FolderComparison(const Operand& before, const Operand& after, const Request& request)
      : request_(request),
        excluded_(request.exclude.begin(), request.exclude.end()),
        old_packages_(packages_in(*before.tree)),
        packages_(packages_in(*after.tree)),
        sides_(open_sides(origin_of(before, old_packages_, after),
                          origin_of(after, packages_, before), request)) {}

  Measured run() {
    Measurement measurement = measure(*sides_, select(), request_.options);
    refuse_malformed(measurement);
    if (measurement.subjects.empty() && measurement.unread.empty()) {
      throw NotMeasured(
          {}, fmt::format("neither {} nor {} holds a contract", request_.before, request_.after),
          measurement.notes.empty() ? "check the paths, or name the files' kind with --kind"
                                    : measurement.notes.front());
    }
    if (request_.options.check_version && !measurement.subjects.empty()) {
      hold_package_version(*sides_->before.tree, *sides_->after.tree, measurement);
    }
    std::vector<CoverageRow> coverage = account(measurement);
    return {std::move(measurement), std::move(coverage)};
  }

 private:
  [[nodiscard]] bool is_excluded(const std::string& path) const {
    return any_of(excluded_, [&](const Glob& glob) { return glob.covers(path); });
  }

  [[nodiscard]] contracts::Selection select() const {
    contracts::Selection selection{
        contracts::pair_by_path(*sides_->before.tree, *sides_->after.tree)};
    std::erase_if(selection.files,
                  [this](const PathPair& file) { return is_excluded(file.name()); });
    // To exclude all of a package's code is to leave its API out.
    selection.packages = pair_packages(old_packages_, packages_);
    std::erase_if(selection.packages, [&](const PackagePair& package) {
      return !any_of(selection.files, [&](const PathPair& file) {
        return script::is_script_name(file.name()) &&
               is_within(file.name(), package.after ? *package.after : *package.before);
      });
    });
    return selection;
  }

  [[nodiscard]] contracts::ChangedFile changed_file(const std::string& path,
                                                    contracts::OfferedFiles& offered) const {
    contracts::ChangedFile file{path};
    for (const auto* packages : {&old_packages_, &packages_}) {
      for (const changeset::Package& package : *packages) {
        if (is_within(path, package.folder) && package.folder.size() >= file.folder.size()) {
          file.package = package.name;
          file.folder = package.folder;
        }
      }
    }
    file.is_offered = offered.has(file.folder, path);
    return file;
  }

  /// The globs of `irrelevant` start at the compared folders.
  [[nodiscard]] std::vector<CoverageRow> account(const Measurement& measurement) const {
    const Config* config = request_.options.config;
    const PathRules irrelevant{"", config != nullptr
                                       ? config->get<CoverageSettings>().irrelevant.entries
                                       : std::vector<PathRules::Entry>()};
    contracts::OfferedFiles offered(*sides_->after.tree);
    std::vector<CoverageRow> rows =
        account_for(mapped(sides_->changes->paths(),
                           [&](const auto& path) { return changed_file(path, offered); }),
                    measurement, irrelevant);
    for (CoverageRow& row : rows) {
      if (row.status == CoverageStatus::kUncovered && is_excluded(row.file)) {
        row.status = CoverageStatus::kIrrelevant;
        row.reason = "--exclude leaves it out";
      }
    }
    return rows;
  }

  const Request& request_;
  std::vector<Glob> excluded_;
  std::vector<changeset::Package> old_packages_;
  std::vector<changeset::Package> packages_;
  std::shared_ptr<sources::Sides> sides_;
};

}  // namespace

Measured measure_operands(const Request& request) {
  const std::vector<Operand> sides = parallel_map(2, request.options.jobs, [&](std::size_t side) {
    return sources::open_operand(side == 0 ? request.before : request.after);
  });
  const Operand& before = sides[0];
  const Operand& after = sides[1];
  if (before.file && after.file) {
    return measure_two_files(before, after, request);
  }
  if (before.file || after.file) {
    throw InputError({before.file ? request.before : request.after, {}, {}},
                     fmt::format("this is one file, but {} holds many",
                                 before.file ? request.after : request.before),
                     "compare two files, or two folders or packages");
  }
  return FolderComparison(before, after, request).run();
}

}  // namespace semproof::diff
