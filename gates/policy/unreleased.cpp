// Say that 1.0.0 accepts "a", main has since added "b", and the branch removes "b" again. From the
// merge base that is a break, and from 1.0.0 it is nothing. So the package is measured from its
// tag:
//
// - A break of the branch that shows from the tag too is real.
// - If no other break shows from there, the branch's other breaks only take something back.
// - If one does, it may be a change of the branch under another name. It is not if the merge base
//   shows it as well, which takes a third measurement.

#include "gates/policy/unreleased.h"

#include <fmt/core.h>

#include "gates/policy/since_release.h"
#include "gates/policy/weighing.h"
#include "validator/base/sequence.h"

namespace semproof::policy {
namespace {

using changeset::ReleaseTag;

bool counts(const Finding& finding, const std::string& package) {
  return finding.package == package && finding.effect && finding.effect != Effect::kUndecided &&
         finding.waiver.empty();
}

/// Loosely, since a match only ever keeps a break.
bool is_same_cause(const Finding& left, const Finding& right) {
  return left.rule == right.rule && left.identity == right.identity;
}

std::vector<Finding> findings_since(const ReleaseTag& tag, const std::set<std::string>& packages,
                                    const Assessment& assessment,
                                    const evidence::Request& request) {
  Evidence evidence = measure_since(tag.commit, packages, assessment, request);
  grade_findings(evidence);
  return std::move(evidence.findings);
}

/// One package's findings on the branch, beside those since its release.
class Discount {
 public:
  Discount(Assessment& assessment, const std::string& package, const ReleaseTag& tag,
           const std::vector<Finding>& since)
      : assessment_(assessment), evidence_(assessment.evidence), package_(package), tag_(tag) {
    for (Finding& finding : evidence_.findings) {
      // What fails at any level, as opened access does, is wrong in new routes too.
      if (counts(finding, package) && finding.severity != Severity::kError) {
        own_.push_back(&finding);
      }
    }
    for (const Finding& finding : since) {
      if (counts(finding, package)) {
        released_level_ = std::max(released_level_, finding.level);
        if (finding.breaking) {
          released_breaks_.push_back(&finding);
        }
      } else if (finding.effect == Effect::kUndecided && finding.severity != Severity::kNote) {
        is_in_doubt_ = is_in_doubt_ || finding.package == package || finding.package.empty();
      }
    }
  }

  void apply(const evidence::Request& request) {
    if (is_in_doubt_) {
      return;
    }
    const bool takes_back = explains_other_breaks(request);
    for (Finding* finding : own_) {
      if (finding->breaking && takes_back && !shows_since_release(*finding)) {
        lower(*finding, Level::kNone, "takes back what came after");
      } else if (!finding->breaking && finding->level > released_level_) {
        lower(*finding, released_level_, "restores the state of");
      }
    }
    settle_subjects(lowered_, evidence_);
  }

 private:
  [[nodiscard]] bool shows_since_release(const Finding& own) const {
    return any_of(released_breaks_,
                  [&](const Finding* other) { return is_same_cause(own, *other); });
  }

  /// Whether each break since the release is one of the branch's, or was on the base already.
  [[nodiscard]] bool explains_other_breaks(evidence::Request request) const {
    std::vector<const Finding*> others = released_breaks_;
    std::erase_if(others, [&](const Finding* other) {
      return any_of(
          own_, [&](const Finding* own) { return own->breaking && is_same_cause(*own, *other); });
    });
    const auto may_take_back = [&](const Finding* own) {
      return own->breaking && !shows_since_release(*own);
    };
    if (others.empty() || !any_of(own_, may_take_back)) {
      return others.empty();
    }
    request.branch.head = evidence_.branch.base;
    const std::vector<Finding> on_base = findings_since(tag_, {package_}, assessment_, request);
    return all_of(others, [&](const Finding* other) {
      return any_of(on_base, [&](const Finding& old) {
        return old.message == other->message && fingerprint(old) == fingerprint(*other);
      });
    });
  }

  void lower(Finding& finding, Level level, std::string_view why) {
    finding.breaking = false;
    finding.level = level;
    finding.severity = Severity::kNote;
    finding.hint = fmt::format("this {} {}, the last release", why, tag_.name);
    finding.fields.set("unreleased", Value::boolean(true));
    lowered_.push_back(&finding);
  }

  const Assessment& assessment_;
  Evidence& evidence_;
  const std::string& package_;
  const ReleaseTag& tag_;
  std::vector<Finding*> own_;
  std::vector<const Finding*> released_breaks_;
  Level released_level_ = Level::kNone;
  bool is_in_doubt_ = false;  ///< Whether a break since the release could have gone unseen.
  std::vector<const Finding*> lowered_;
};

}  // namespace

void discount_unreleased(Assessment& assessment, changeset::ReleaseHistory& history,
                         const evidence::Request& request) {
  Evidence& evidence = assessment.evidence;
  std::map<std::string, Level> declared = declared_levels(
      evidence.workspace.packages, evidence.workspace.settings, assessment.changesets.changesets);
  std::map<std::string, std::set<std::string>> by_commit;
  std::map<std::string, ReleaseTag> tags;
  for (const auto& entry : evidence.packages) {
    const std::string& name = entry.first;
    const changeset::Package* old = evidence.old_workspace.find(name);
    const Level allowed = assessment.terms.declared.value_or(declared[name]);
    const auto asks_more = [&](const Finding& finding) {
      return counts(finding, name) &&
             (finding.level > allowed || (finding.breaking && allowed != Level::kMajor));
    };
    if (old == nullptr || entry.second.removed || assessment.baselines.contains(name) ||
        assessment.exemption_of(name) != Exemption::kNone ||
        !any_of(evidence.findings, asks_more)) {
      continue;
    }
    if (const auto tag = history.current(*old); tag && tag->commit != evidence.branch.base) {
      by_commit[tag->commit].insert(name);
      tags.emplace(name, *tag);
    }
  }
  for (const auto& [commit, names] : by_commit) {
    try {
      const std::vector<Finding> since =
          findings_since(tags.at(*names.begin()), names, assessment, request);
      for (const std::string& name : names) {
        Discount(assessment, name, tags.at(name), since).apply(request);
      }
    } catch (const Error& error) {
      evidence.notes.push_back(
          fmt::format("{} cannot be measured, so all that the base has counts as released: {}",
                      tags.at(*names.begin()).name, error.what()));
    }
  }
}

}  // namespace semproof::policy
