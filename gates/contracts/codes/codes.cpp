#include "gates/contracts/codes/codes.h"

#include <fmt/format.h>

#include "gates/contracts/codes/rules.h"
#include "ledgers/codes/ledger.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::contracts {
namespace {

/// All the rows of one code that are not retired.
struct Merged {
  Location location;
  std::set<std::string> owners{};
  std::set<std::string> descriptions{};
  std::set<std::int64_t> statuses{};
};

std::map<std::string, Merged> merge_rows(const codes::Ledger& ledger) {
  std::map<std::string, Merged> merged;
  for (const codes::Code& row : ledger.rows) {
    if (!row.retired) {
      Merged& code = merged.try_emplace(row.code, Merged{row.location}).first->second;
      code.owners.insert(row.standard ? "the catalogue" : row.owner);
      code.descriptions.insert(join(words(row.description), " "));
      code.descriptions.erase("");
      code.statuses.insert(row.statuses.begin(), row.statuses.end());
    }
  }
  return merged;
}

Finding& report(std::vector<Finding>& findings, const Rule& rule, Location where,
                const std::string& name, std::string_view what, Effect effect, Level level) {
  // An index in a list moves with every row above it, and a fingerprint must not.
  where.pointer.clear();
  Finding& finding = findings.emplace_back(
      change_finding(rule, std::move(where), fmt::format("{} {}", name, what), effect, level));
  finding.identity = name;
  finding.fields.set("name", Value::string(name));
  return finding;
}

void compare_code(const std::string& code, const Merged& before, const Merged& after,
                  std::vector<Finding>& findings) {
  const auto change = [&](const Rule& rule, std::string_view what, const std::string& old,
                          const std::string& now, Effect effect, Level level) {
    if (old != now) {
      Finding& finding = report(findings, rule, after.location, code,
                                fmt::format("changed its {} from \"{}\" to \"{}\"", what, old, now),
                                effect, level);
      finding.before = old;
      finding.after = now;
    }
  };
  const auto numbers = [](const Merged& side) {
    return fmt::format("{}", fmt::join(side.statuses, ", "));
  };
  // To write down for the first time what was always so is no change of behaviour.
  const bool had_status = !before.statuses.empty();
  change(kCodeStatusChanged, "status", numbers(before), numbers(after),
         had_status ? Effect::kNarrowing : Effect::kCosmetic,
         had_status ? Level::kMajor : Level::kPatch);
  const bool reworded = !before.descriptions.empty() && !after.descriptions.empty() &&
                        !std::includes(after.descriptions.begin(), after.descriptions.end(),
                                       before.descriptions.begin(), before.descriptions.end());
  change(kCodeReworded, "description", join(before.descriptions, " / "),
         join(after.descriptions, " / "), reworded ? Effect::kSemantic : Effect::kCosmetic,
         reworded ? Level::kMinor : Level::kPatch);
  change(kCodeMoved, "owner", join(before.owners, ", "), join(after.owners, ", "),
         Effect::kCosmetic, Level::kPatch);
}

std::vector<Finding> compare(const codes::Ledger& old_ledger, const codes::Ledger& new_ledger) {
  const std::map<std::string, Merged> before = merge_rows(old_ledger);
  const std::map<std::string, Merged> after = merge_rows(new_ledger);
  std::vector<Finding> findings;
  for (const auto& [code, old] : before) {
    if (after.contains(code)) {
      compare_code(code, old, after.at(code), findings);
      continue;
    }
    const bool retired = any_of(
        new_ledger.rows, [&name = code](const codes::Code& row) { return row.code == name; });
    Finding& finding =
        report(findings, kCodeRemoved, old.location, code, retired ? "was retired" : "was removed",
               Effect::kNarrowing, Level::kMajor);
    finding.before = "present";
    finding.after = "absent";
  }
  for (const auto& [code, now] : after) {
    if (!before.contains(code)) {
      Finding& finding = report(findings, kCodeAdded, now.location, code, "was added",
                                Effect::kWidening, Level::kMinor);
      finding.before = "absent";
      finding.after = "present";
    }
  }
  for (const auto& [status, code] : old_ledger.status_defaults) {
    const auto now = new_ledger.status_defaults.find(status);
    if (!new_ledger.file.empty() &&
        (now == new_ledger.status_defaults.end() || now->second != code)) {
      report(findings, kCodeStatusChanged, {new_ledger.file}, fmt::format("status {}", status),
             "no longer defaults to " + code, Effect::kNarrowing, Level::kMajor);
    }
  }
  return findings;
}

}  // namespace

Confidence detect_ledger(std::string_view /*path*/, const Value& root) {
  return codes::has_ledger_layout(root) ? Confidence::kPlain : Confidence::kNone;
}

Measurement compare_ledgers(const Comparison& comparison) {
  return compare_each(comparison, codes::read_ledger, compare);
}

}  // namespace semproof::contracts
