#include "gates/policy/changesets.h"

#include <fmt/core.h>

#include "gates/packages/changeset_faults.h"
#include "gates/packages/rules.h"
#include "gates/policy/rules.h"
#include "validator/base/sequence.h"

namespace semproof::policy {
namespace {

using changeset::Bump;
using changeset::Changeset;

/// A changeset file on one side, read if that is possible.
struct Reading {
  std::string text;
  std::optional<Changeset> changeset{};
  std::vector<Finding> faults{};
};

class Reader {
 public:
  Reader(const Evidence& evidence, const Terms& terms)
      : evidence_(evidence), branch_(evidence.branch), terms_(terms) {}

  BranchChangesets read() {
    std::vector<std::string> paths = branch_.changed_paths();
    std::erase_if(paths, [this](const std::string& path) {
      return !evidence_.workspace.is_pending(path) && !evidence_.workspace.is_prereleased(path);
    });
    branch_.before->prefetch(paths);
    branch_.after->prefetch(paths);
    for (const std::string& path : paths) {
      if (!branch_.after->exists(path) && branch_.before->exists(path)) {
        gone_.emplace(path, read_side(*branch_.before, evidence_.old_workspace, path));
      }
    }
    for (const std::string& path : paths) {
      if (branch_.after->exists(path)) {
        read_introduced(path);
      }
    }
    result_.releases = any_of(evidence_.workspace.packages,
                              [this](const auto& now) { return has_new_version(now.name); }) &&
                       (!gone_.empty() || evidence_.workspace.settings.pre);
    for (const auto& [path, old] : gone_) {
      report_withdrawn(old, nullptr);
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool has_new_version(const std::string& name) const {
    const changeset::Package* old = evidence_.old_workspace.find(name);
    const changeset::Package* now = evidence_.workspace.find(name);
    return old != nullptr && now != nullptr && old->version != now->version;
  }

  /// A version branch removes the changesets that it has turned into versions.
  [[nodiscard]] bool is_used_up(const Bump& bump) const {
    return result_.releases && (bump.level == Level::kNone || has_new_version(bump.package));
  }

  Reading read_side(const FileTree& tree, const changeset::Workspace& workspace,
                    const std::string& path) {
    Reading reading{tree.read(path)};
    reading.changeset =
        changeset::read_or_report(reading.text, path, workspace.settings.edition, reading.faults);
    if (!reading.changeset) {
      return reading;
    }
    append(reading.faults, lint_changeset(*reading.changeset, evidence_.conventions));
    append(reading.faults, lint_names(*reading.changeset, workspace));
    for (const Bump& bump : reading.changeset->bumps) {
      if (bump.level == Level::kMajor && evidence_.conventions.refuses_major &&
          !terms_.allow_major) {
        Finding& finding = reading.faults.emplace_back(
            kMajorRefused, Location{path, bump.position},
            fmt::format("the policy allows no major release of {}", bump.package));
        finding.identity = bump.package;
        finding.hint = fmt::format("write \"{}\": minor, and say in the text that it is breaking",
                                   bump.package);
        finding.severity = workspace.settings.in_pre_mode() ? Severity::kNote : Severity::kError;
      }
    }
    return reading;
  }

  /// The file as the merge base has it, under this name or the one from which it was renamed.
  std::optional<Reading> old_version(const std::string& path, const Reading& now) {
    if (branch_.before->exists(path)) {
      return read_side(*branch_.before, evidence_.old_workspace, path);
    }
    const ChangedPath* change =
        first_of(branch_.changes, [&](const auto& c) { return c.path == path; });
    const auto* origin = first_of(gone_, [&](const auto& entry) {
      const std::optional<Changeset>& old = entry.second.changeset;
      return entry.second.text == now.text ||
             (change != nullptr && change->old_path == entry.first) ||
             (old && now.changeset && old->body == now.changeset->body);
    });
    return origin == nullptr ? std::nullopt
                             : std::optional(std::move(gone_.extract(origin->first).mapped()));
  }

  void read_introduced(const std::string& path) {
    Reading now = read_side(*branch_.after, evidence_.workspace, path);
    const std::optional<Reading> old = old_version(path, now);
    if (old && old->text == now.text) {
      return;
    }
    for (Finding& fault : now.faults) {
      const auto same = [&](const Finding& f) {
        return f.rule == fault.rule && f.identity == fault.identity;
      };
      if (!old || fault.rule == &changeset::kChangesetUnreadable || !any_of(old->faults, same)) {
        result_.findings.push_back(std::move(fault));
      }
    }
    if (!now.changeset) {
      return;
    }
    if (old) {
      report_withdrawn(*old, &*now.changeset);
    }
    if (!old || !old->changeset || old->changeset->breaking_signs().empty()) {
      append(result_.findings, check_marker(*now.changeset, evidence_));
    }
    result_.changesets.push_back(*std::move(now.changeset));
  }

  void report_withdrawn(const Reading& old, const Changeset* now) {
    for (const Bump& bump : old.changeset ? old.changeset->bumps : std::vector<Bump>()) {
      const Bump* kept = now == nullptr ? nullptr : now->find(bump.package);
      if (kept == nullptr ? !is_used_up(bump) : kept->level < bump.level) {
        result_.findings
            .emplace_back(kChangesetWithdrawn, Location{old.changeset->file},
                          fmt::format("the pending {} release of {} is withdrawn",
                                      to_string(bump.level), bump.package))
            .identity = bump.package;
      }
    }
  }

  const Evidence& evidence_;
  const Branch& branch_;
  const Terms& terms_;
  std::map<std::string, Reading> gone_;
  BranchChangesets result_;
};

}  // namespace

BranchChangesets read_branch_changesets(const Evidence& evidence, const Terms& terms) {
  return Reader(evidence, terms).read();
}

BranchChangesets read_pending_changesets(const Evidence& evidence) {
  BranchChangesets pending{.releases = true};
  pending.changesets = read_pending(*evidence.branch.after, evidence.workspace, pending.findings);
  std::erase_if(pending.changesets, [&](const Changeset& changeset) {
    return evidence.workspace.settings.has_prereleased(changeset);
  });
  for (const Changeset& changeset : pending.changesets) {
    append(pending.findings, lint_names(changeset, evidence.workspace));
  }
  return pending;
}

}  // namespace semproof::policy
