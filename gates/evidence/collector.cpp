#include "gates/evidence/collector.h"

#include <fmt/core.h>

#include "gates/contracts/coverage.h"
#include "gates/contracts/rules.h"
#include "gates/evidence/rules.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::evidence {
namespace {

using changeset::Package;

std::string key_of(const Finding& finding) {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", finding.rule->id, finding.package, finding.subject,
                     finding.location.file, finding.location.pointer, finding.message);
}

/// Turns the paths of trees that lie at `mount` into paths of the repository.
void remount(contracts::Measurement& measurement, const std::string& mount) {
  const auto move = [&](std::string& path) {
    if (!mount.empty() && !path.empty()) {
      path = normalise_path(join_path(mount, path));
    }
  };
  for (Subject& subject : measurement.subjects) {
    move(subject.file);
  }
  for (Finding& finding : measurement.findings) {
    move(finding.location.file);
  }
  for (contracts::Reading& reading : measurement.readings) {
    move(reading.file);
  }
  for (contracts::Skipped& skipped : measurement.skipped) {
    move(skipped.file);
  }
  for (contracts::Unread& unread : measurement.unread) {
    if (unread.location.file == unread.file) {
      move(unread.location.file);
    }
    move(unread.file);
    std::ranges::for_each(unread.behind, move);
  }
}

}  // namespace

PackageChange& Collector::package_named(const std::string& name) {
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
  if ((old == nullptr || old->is_private) && (now == nullptr ? old != nullptr : now->is_private)) {
    change.exempt = Exemption::kPrivate;
  } else if (evidence_.old_workspace.settings.ignores(name) &&
             evidence_.workspace.settings.ignores(name)) {
    change.exempt = Exemption::kIgnored;
  }
  return change;
}

std::string Collector::owner_of(const std::string& path, const Booking& booking) const {
  if (!booking.package.empty()) {
    return booking.package;
  }
  const Package* owner = layout_.owner(path);
  return owner != nullptr ? owner->name : file_name(evidence_.branch.repository.root());
}

std::string Collector::package_of(const std::string& path) const {
  if (const auto known = package_by_file_.find(path); known != package_by_file_.end()) {
    return known->second;
  }
  const std::string name = owner_of(path, {});
  // The repository may be called after one of its members, which does not own the root's files.
  const bool is_repository =
      evidence_.packages.contains(name) && !evidence_.workspace.is_member(name);
  return layout_.owner(path) != nullptr || is_repository ? name : "";
}

void Collector::add(contracts::Measurement measurement, const Booking& booking) {
  remount(measurement, booking.mount);
  std::map<std::string, std::pair<std::string, Level>> by_subject;
  for (Subject& subject : measurement.subjects) {
    const std::string package = owner_of(subject.file, booking);
    by_subject[subject.name] = {package, subject.change.value_or(Change{}).level};
    add_subject(std::move(subject), package);
  }
  for (const contracts::StatedVersions& api : measurement.versions) {
    const auto& [package, level] = by_subject[api.subject];
    package_named(package).apis.push_back({api.before, api.after, level});
  }
  for (Finding& finding : measurement.findings) {
    finding.package = by_subject[finding.subject].first;
    finding.authorable = finding.effect && booking.authorable.value_or(
                                               measurement.authorable.contains(finding.subject));
  }
  for (const contracts::Unread& unread : measurement.unread) {
    Finding& finding = measurement.findings.emplace_back(contracts::unread_finding(unread));
    finding.package = owner_of(unread.file, booking);
    package_named(finding.package);
    package_by_file_.emplace(unread.file, finding.package);
  }
  add_findings(std::move(measurement.findings));
  for (std::string& note : measurement.notes) {
    if (!holds(evidence_.notes, note)) {
      evidence_.notes.push_back(std::move(note));
    }
  }
  append(account_.readings, std::move(measurement.readings));
  append(account_.unread, std::move(measurement.unread));
  append(account_.skipped, std::move(measurement.skipped));
}

void Collector::add_subject(Subject subject, const std::string& package) {
  package_named(package);
  package_by_file_.emplace(sources::file_of(subject.file), package);
  const std::string name = subject.name + "\n" + subject.kind;
  const auto [at, added] = subject_places_.try_emplace({package, name}, evidence_.subjects.size());
  if (added) {
    subject.package = package;
    evidence_.subjects.push_back(std::move(subject));
  } else if (std::optional<Change>& change = evidence_.subjects[at->second].change) {
    change->absorb(subject.change.value_or(Change{}));
  }
}

void Collector::add_findings(std::vector<Finding> findings) {
  const std::size_t earlier = evidence_.findings.size();
  for (Finding& finding : findings) {
    const std::size_t place =
        finding_places_.try_emplace(key_of(finding), evidence_.findings.size()).first->second;
    if (place >= earlier) {
      evidence_.findings.push_back(std::move(finding));
      continue;
    }
    Finding& known = evidence_.findings[place];
    const bool is_authorable = known.authorable || finding.authorable;
    if (finding.level > known.level) {
      known = std::move(finding);
    }
    known.authorable = is_authorable;
  }
}

Finding& Collector::add_unmeasured(const std::string& package, const Location& fallback,
                                   const Error& error) {
  Finding finding(contracts::kContractUnmeasured,
                  error.location().file.empty() ? fallback : error.location(), error.cause());
  finding.effect = Effect::kUndecided;
  finding.hint = error.remedy();
  finding.identity = error.cause();
  finding.package = package.empty() ? "" : package_named(package).package.name;
  return evidence_.findings.emplace_back(std::move(finding));
}

void Collector::add_move(const std::string& path, const std::string& from, const std::string& to) {
  if (!moves_.emplace(parent_path(path), from).second) {
    return;
  }
  package_named(to);
  Finding finding(kContractMoved, Location{path},
                  fmt::format("the contracts here moved from {} to {}", from, to));
  finding.effect = Effect::kNarrowing;
  finding.breaking = true;
  finding.level = Level::kMajor;
  finding.identity = to;
  finding.package = package_named(from).package.name;
  evidence_.findings.push_back(std::move(finding));
}

}  // namespace semproof::evidence
