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
  std::set<std::int64_t> numbers{};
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
      if (row.number) {
        code.numbers.insert(*row.number);
      }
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

/// In `{FULL: 404}` the number is read as a status, and in `{FULL: 404, TORN: 1001}` as the code.
/// Both sides must be read alike, or adding TORN would seem to change FULL.
void read_alike(Merged& side, const Merged& other) {
  if (side.numbers.empty() && side.statuses.size() == 1 && !other.numbers.empty() &&
      other.statuses.empty()) {
    std::swap(side.numbers, side.statuses);
  }
}

void compare_code(const std::string& code, Merged before, Merged after,
                  std::vector<Finding>& findings) {
  read_alike(before, after);
  read_alike(after, before);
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
  const auto listed = [](const std::set<std::int64_t>& numbers) {
    return fmt::format("{}", fmt::join(numbers, ", "));
  };
  const auto sent = [&](const Merged& side) {
    return side.numbers.empty() ? code : listed(side.numbers);
  };
  // The code "1001" and the code 1001 are spelt alike, and a client's `===` tells them apart.
  const bool only_type_differs = before.numbers != after.numbers && sent(before) == sent(after);
  const auto type = [](const Merged& side) { return side.numbers.empty() ? "string" : "number"; };
  change(kCodeRenumbered, only_type_differs ? "type" : "value",
         only_type_differs ? type(before) : sent(before),
         only_type_differs ? type(after) : sent(after), Effect::kNarrowing, Level::kMajor);
  // To write down for the first time what was always so is no change of behaviour.
  const bool had_status = !before.statuses.empty();
  change(kCodeStatusChanged, "status", listed(before.statuses), listed(after.statuses),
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

/// The one code that has each number. A number that several share is left out.
std::map<std::int64_t, std::string> names_by_number(const std::map<std::string, Merged>& codes) {
  std::map<std::int64_t, std::string> names;
  std::set<std::int64_t> shared;
  for (const auto& [name, code] : codes) {
    for (const std::int64_t number : code.numbers) {
      if (!names.emplace(number, name).second) {
        shared.insert(number);
      }
    }
  }
  std::erase_if(names, [&](const auto& entry) { return shared.contains(entry.first); });
  return names;
}

/// Reports each number whose name is gone and which has a new one, and gives `before` that name.
void follow_renames(std::map<std::string, Merged>& before,
                    const std::map<std::string, Merged>& after, std::vector<Finding>& findings) {
  const std::map<std::int64_t, std::string> new_names = names_by_number(after);
  for (const auto& [number, old] : names_by_number(before)) {
    const auto now = new_names.find(number);
    if (now == new_names.end() || after.contains(old) || !before.contains(old) ||
        before.contains(now->second)) {
      continue;
    }
    const std::string digits = std::to_string(number);
    const bool both_named = old != digits && now->second != digits;
    Finding& finding =
        report(findings, kCodeRenamed, after.at(now->second).location, digits,
               fmt::format("changed its name from \"{}\" to \"{}\"", old, now->second),
               both_named ? Effect::kSemantic : Effect::kCosmetic,
               both_named ? Level::kMinor : Level::kPatch);
    finding.before = old;
    finding.after = now->second;
    before.emplace(now->second, std::move(before.extract(old).mapped()));
  }
}

std::vector<Finding> compare(const codes::Ledger& old_ledger, const codes::Ledger& new_ledger) {
  std::map<std::string, Merged> before = merge_rows(old_ledger);
  const std::map<std::string, Merged> after = merge_rows(new_ledger);
  std::vector<Finding> findings;
  follow_renames(before, after, findings);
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
