#include "gates/contracts/typescript/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "gates/contracts/typescript/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::typescript {
namespace {

/// How a loss reads when it is a break, and when it is the mirror of one.
struct LossTerms {
  const Rule* rule;
  std::string_view lost;
  const Rule* mirror;
  std::string_view gained;
};

LossTerms terms_of(Loss loss) {
  switch (loss) {
    case Loss::kEntry:
      return {&kExportRemoved, "can no longer be imported", &kExportAdded, "is a new entry point"};
    case Loss::kExport:
      return {&kExportRemoved, "is no longer exported", &kExportAdded, "is a new export"};
    case Loss::kMember:
      return {&kMemberRemoved, "is gone", &kMemberAdded, "is new"};
    case Loss::kOmission:
      return {&kMemberRequired, "is now required", &kTypeRelaxed, "is no longer required"};
    case Loss::kWrite:
      return {&kWriteRefused, "became read-only", &kTypeRelaxed, "became writable"};
    case Loss::kRead:
      return {&kResultWidened, "may now give another type", &kTypeRelaxed, "gives a narrower type"};
    case Loss::kSupply:
      return {&kArgumentNarrowed, "accepts less", &kTypeRelaxed, "accepts more"};
    case Loss::kCall:
      return {&kCallRefused, "no longer fits a call that it did", &kTypeRelaxed, "fits more calls"};
    case Loss::kTypeArguments:
      return {&kTypeArgumentsRefused, "refuses type arguments that it took", &kTypeRelaxed,
              "takes more type arguments"};
    case Loss::kSubclass:
      return {&kAbstractAdded, "has to be implemented by subclasses", &kTypeRelaxed,
              "need no longer be implemented"};
    case Loss::kEnumValue:
      break;
  }
  return {&kEnumValueChanged, "has another value", &kTypeRelaxed, "has another value"};
}

struct LeniencyTerms {
  const Rule* rule;
  Level level;
  std::string_view message;
};

LeniencyTerms terms_of(Leniency leniency) {
  switch (leniency) {
    case Leniency::kInternal:
      return {&kInternalChanged, Level::kPatch, "changed, and is marked as not for consumers"};
    case Leniency::kConstant:
      return {&kConstantChanged, Level::kPatch, "has another value"};
    case Leniency::kExhaustive:
      return {&kVariantAdded, Level::kMinor,
              "has a new case, which code that lists them all lacks"};
    case Leniency::kAny:
      return {&kAnyTyped, Level::kMinor, "was `any`, and now has a type"};
    case Leniency::kOutputBuilt:
      return {&kOutputStricter, Level::kMinor, "demands more of code that builds such a result"};
    case Leniency::kInputRead:
      return {&kInputLooser, Level::kMinor, "promises less to code that reads such an input"};
    case Leniency::kOutputWritten:
      return {&kOutputWriteNarrowed, Level::kMinor, "accepts less from code that assigns to it"};
    case Leniency::kClassFaked:
      return {&kClassHarderToFake, Level::kMinor, "demands more of what passes for an instance"};
    case Leniency::kNameClash:
      return {&kNameClash, Level::kMinor, "is now both a type and a value"};
    case Leniency::kComponent:
      return {&kComponentRewrapped, Level::kPatch, "changed for code that uses it without JSX"};
    case Leniency::kDeclarationForm:
      break;
  }
  return {&kFormChanged, Level::kPatch, "changed between an interface and a type alias"};
}

std::string name_of(const Difference& difference) {
  return ticked(difference.path.empty() ? difference.specifier : difference.path) +
         (difference.condition.empty() ? "" : " under " + ticked(difference.condition));
}

void describe(const Difference& difference, const Grading& grading, Finding& finding) {
  finding.subject = grading.subject;
  finding.before = difference.before;
  finding.after = difference.after;
  finding.source_line = difference.source_line;
  finding.identity = fmt::format("{} {}", difference.specifier, difference.path);
  finding.fields.set("export", text_value(difference.name))
      .set("entry", text_value(difference.specifier))
      .set("member", text_value(difference.path))
      .set("declaration", text_value(difference.declaration));
}

Finding finding_of(const Fact& fact, const Grading& grading) {
  const LossTerms loss = terms_of(fact.loss);
  const Rule* rule = fact.is_break ? loss.rule : loss.mirror;
  std::string message(fact.is_break ? loss.lost : loss.gained);
  Level level = fact.is_break ? Level::kMajor : Level::kMinor;
  if (fact.loss == Loss::kExport && !fact.before.empty() && !fact.after.empty()) {
    message = fact.is_break ? "can no longer be used as it was" : "can be used in a new way";
  }
  if (fact.leniency == Leniency::kAny && !fact.is_break) {
    std::tie(rule, message, level) = std::tuple(&kTypeBecameAny, "became `any`", Level::kPatch);
  } else if (fact.leniency && (fact.is_break || fact.leniency == Leniency::kInternal)) {
    const LeniencyTerms lenient = terms_of(*fact.leniency);
    const bool is_held = grading.is_strict && fact.leniency != Leniency::kInternal;
    std::tie(rule, message, level) =
        std::tuple(lenient.rule, lenient.message, is_held ? Level::kMajor : lenient.level);
  }
  const bool is_subpath = !fact.path.empty() && fact.specifier.starts_with(grading.subject + "/");
  message = fmt::format("{}{} {}", name_of(fact), is_subpath ? " of " + ticked(fact.specifier) : "",
                        message);
  if (!fact.before.empty() && !fact.after.empty() && fact.before != fact.after) {
    message += fmt::format(": {} became {}", ticked(fact.before), ticked(fact.after));
  }
  Finding finding = change_finding(*rule, fact.location, std::move(message),
                                   fact.is_break ? Effect::kNarrowing : Effect::kWidening, level);
  if (rule == &kTypeBecameAny) {
    finding.severity = Severity::kWarning;
  }
  finding.witness = Value::object(
      {{"program", text_value(fact.program)}, {"diagnostic", text_value(fact.diagnostic)}});
  describe(fact, grading, finding);
  return finding;
}

/// One edit can be a break for some consumers and a widening for others. Of the facts at one place,
/// only those of the lowest rank are shown.
int rank_of(const Fact& fact, bool is_strict) {
  if (!fact.is_break) {
    return fact.leniency ? 4 : 3;
  }
  if (!fact.leniency) {
    return 0;
  }
  const bool says_more = fact.leniency == Leniency::kExhaustive || fact.leniency == Leniency::kAny;
  if (is_strict || says_more) {
    return is_strict ? 0 : 2;
  }
  return terms_of(*fact.leniency).level == Level::kPatch &&
                 fact.leniency != Leniency::kDeclarationForm
             ? 3
             : 5;
}

std::vector<Finding> findings_of(const std::vector<Fact>& facts, const Grading& grading,
                                 Change& change) {
  std::map<Location, int> best;
  std::map<Location, Level> shown_level;
  std::vector<std::pair<int, Finding>> ranked;
  for (const Fact& fact : facts) {
    const int rank = rank_of(fact, grading.is_strict);
    int& least = best.try_emplace(fact.location, rank).first->second;
    least = std::min(least, rank);
    ranked.emplace_back(rank, finding_of(fact, grading));
    change.absorb(change_of({&ranked.back().second, 1}));
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& one) { return one.first; });
  std::vector<Finding> findings;
  for (auto& [rank, finding] : ranked) {
    Level& shown = shown_level[finding.location];
    if (rank == best[finding.location] || finding.level > shown) {
      shown = std::max(shown, finding.level);
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

Finding finding_of(const Doubt& doubt, const Grading& grading) {
  std::string why = "changed, and no program was found that shows how";
  if (doubt.cause == Cause::kBudget) {
    why = "changed, and is too large to compare";
  } else if (doubt.cause == Cause::kCrash) {
    why = "changed, and the compiler failed on it: " + doubt.detail;
  } else if (doubt.cause == Cause::kStripped) {
    why = "is now tagged `@internal`, so `stripInternal` leaves it out of the published types";
  }
  Finding finding(kTypeUndecided, doubt.location, fmt::format("{} {}", name_of(doubt), why));
  finding.effect = Effect::kUndecided;
  if (doubt.is_break) {
    finding.hint = "read the change, then waive this finding or declare a major release";
  } else {
    finding.severity = Severity::kNote;
    finding.hint = "it breaks nobody, but it may be minor";
  }
  describe(doubt, grading, finding);
  return finding;
}

std::string remedy_for(const std::vector<std::string>& modules) {
  if (modules.empty()) {
    return "check that each imported name is still exported, and install the package's "
           "dependencies with their types";
  }
  const bool is_local =
      any_of(modules, [](const std::string& one) { return one.starts_with("`."); });
  return fmt::format("{} {}, or write these types out",
                     is_local ? "generate or install" : "install", list_in_words(modules));
}

/// One gap for each file, since one missing dependency can blind hundreds of exports.
void add_blind_spots(const std::vector<Doubt>& doubts, contracts::Measurement& measurement) {
  std::map<std::string, std::vector<const Doubt*>> by_file;
  for (const Doubt& doubt : doubts) {
    if (doubt.cause == Cause::kDependency) {
      by_file[doubt.location.file].push_back(&doubt);
    }
  }
  for (const auto& [file, group] : by_file) {
    std::vector<std::string> names;
    std::vector<std::string> modules;
    for (const Doubt* doubt : group) {
      names.push_back(ticked(doubt->declaration));
      if (!doubt->detail.empty()) {
        modules.push_back(ticked(doubt->detail));
      }
    }
    sort_distinct(names);
    sort_distinct(modules);
    const bool may_break = any_of(group, [](const Doubt* doubt) { return doubt->is_break; });
    measurement.unread.push_back(
        {.file = file,
         .location = group.front()->location,
         .cause = fmt::format(
             "the type of {} changed or may have, and depends on {}, which cannot be found",
             list_in_words(names, 4), modules.empty() ? "a name" : list_in_words(modules)),
         .remedy = remedy_for(modules),
         .ceiling = may_break ? Level::kMajor : Level::kMinor,
         .hindrance = contracts::Hindrance::kOutOfSight});
  }
}

}  // namespace

void grade(PackageFacts package, const Grading& grading, contracts::Measurement& measurement) {
  // A sibling's additions call for a release of the sibling. Only its breaks reach further.
  std::erase_if(package.facts, [&](const Fact& fact) {
    return grading.is_siblings(fact.location.file) &&
           (!fact.is_break || (fact.leniency && !grading.is_strict));
  });
  std::set<Location> broken;
  std::set<Location> spoken_of;
  for (const Fact& fact : package.facts) {
    spoken_of.insert(fact.location);
    if (fact.is_break && !fact.leniency) {
      broken.insert(fact.location);
    }
  }
  for (const Doubt& doubt : package.doubts) {
    if (doubt.is_break) {
      spoken_of.insert(doubt.location);
    }
  }
  std::erase_if(package.doubts, [&](const Doubt& doubt) {
    return grading.is_siblings(doubt.location.file) ||
           (doubt.is_break ? broken : spoken_of).contains(doubt.location);
  });

  Change change;
  std::vector<Finding> findings = findings_of(package.facts, grading, change);
  for (const Doubt& doubt : package.doubts) {
    if (doubt.cause == Cause::kSyntax) {
      measurement.unread.push_back({doubt.location.file, doubt.location,
                                    "this does not parse as TypeScript: " + doubt.detail,
                                    "correct the syntax"});
    } else if (doubt.cause == Cause::kAlias) {
      measurement.unread.push_back(
          {doubt.location.file, doubt.location,
           fmt::format("this changed, and may be behind the import {}, which cannot be resolved",
                       ticked(doubt.detail)),
           "map that import in the `paths` of tsconfig.json, or list its package in package.json"});
    } else if (doubt.cause != Cause::kDependency) {
      findings.push_back(finding_of(doubt, grading));
    }
    change.absorb(
        {std::nullopt, std::nullopt, doubt.is_break ? std::nullopt : std::optional(false)});
  }
  add_blind_spots(package.doubts, measurement);
  if (package.is_touched && findings.empty() && package.doubts.empty()) {
    findings.push_back(change_finding(kTypesRewritten, {grading.file},
                                      "its declarations are written differently, and mean the same",
                                      Effect::kCosmetic, Level::kNone));
    findings.back().subject = grading.subject;
  }
  // The findings of one declaration stand together.
  std::ranges::stable_sort(findings, {}, &Finding::location);
  measurement.subjects.push_back({grading.subject, grading.file, change});
  append(measurement.findings, std::move(findings));
}

}  // namespace semproof::typescript
