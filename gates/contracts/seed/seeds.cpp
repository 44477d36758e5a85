#include "gates/contracts/seed/seeds.h"

#include <fmt/core.h>

#include <unordered_map>

#include "gates/config/sections/seeds.h"
#include "gates/contracts/seed/files.h"
#include "gates/contracts/seed/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"

namespace semproof::contracts {
namespace {

using seed::Dataset;

Finding& report(std::vector<Finding>& findings, const Rule& rule, const Dataset& dataset,
                const Value& where, const std::string& what, Effect effect) {
  Finding& finding = findings.emplace_back(
      change_finding(rule, {dataset.location.file, where.position()}, dataset.object + ": " + what,
                     effect, effect == Effect::kNarrowing ? Level::kMajor : Level::kMinor));
  finding.identity = finding.message;
  return finding;
}

/// A record without a key is known by all of its values.
std::string name_of(const Dataset& dataset, const Value& record) {
  const std::string key = dataset.key_of(record);
  return key.empty() ? to_json(record) : quote(replace_all(key, "\x1F", ", "));
}

void compare_records(const Dataset& before, const Dataset& after, std::vector<Finding>& findings) {
  std::unordered_multimap<std::string, const Value*> unmatched;
  for (const Value& record : before.records) {
    unmatched.emplace(name_of(after, record), &record);
  }
  std::set<const Value*> matched;
  for (const Value& now : after.records) {
    const std::string name = name_of(after, now);
    auto [first, last] = unmatched.equal_range(name);
    if (first == last) {
      report(findings, kSeedAdded, after, now, "the record " + name + " was added",
             Effect::kWidening);
      continue;
    }
    const auto equal =
        std::find_if(first, last, [&](const auto& entry) { return *entry.second == now; });
    const Value& old =
        **matched.insert(unmatched.extract(equal != last ? equal : first).mapped()).first;
    std::vector<std::string> fields =
        mapped(old.members(), [](const Member& member) { return member.key; });
    append(fields, mapped(now.members(), [](const Member& member) { return member.key; }));
    sort_distinct(fields);
    for (const std::string& field : fields) {
      if (old[field] != now[field] ||
          (old.find(field) == nullptr) != (now.find(field) == nullptr)) {
        const auto shown = [&](const Value& record) {
          return record.find(field) ? abbreviate(record[field], 40) : "unstated";
        };
        Finding& finding = report(
            findings, kSeedChanged, after, now,
            fmt::format("`{}` of {} changed from {} to {}", field, name, shown(old), shown(now)),
            Effect::kSemantic);
        finding.before = shown(old);
        finding.after = shown(now);
      }
    }
  }
  for (const Value& old : before.records) {
    if (!matched.contains(&old)) {
      report(findings, kSeedChanged, before, old,
             "the record " + name_of(before, old) + " was removed", Effect::kSemantic);
    }
  }
}

void compare_datasets(const Dataset& before, const Dataset& after, std::vector<Finding>& findings) {
  const auto setting = [&](std::string_view name, const auto& text_of) {
    const std::string old = text_of(before);
    const std::string now = text_of(after);
    if (old != now) {
      const bool breaks = name == "externalId";
      Finding& finding =
          report(findings, breaks ? kSeedKeyChanged : kSeedChanged, after, *after.source,
                 fmt::format("{} changed from [{}] to [{}]", name, old, now),
                 breaks ? Effect::kNarrowing : Effect::kSemantic);
      finding.before = old;
      finding.after = now;
    }
  };
  setting("externalId",
          [](const Dataset& d) { return join(std::set(d.key.begin(), d.key.end()), ", "); });
  setting("mode", [](const Dataset& d) { return std::string(to_string(d.mode)); });
  setting("env", [](const Dataset& d) { return join(d.environments, ", "); });
  setting("locale", [](const Dataset& d) { return join(d.locales, ", "); });
  setting("applyOn: create", [](const Dataset& d) { return join(d.create_only, ", "); });
  setting("dependsOn", [](const Dataset& d) { return join(d.depends_on, ", "); });
  setting("files", [](const Dataset& d) {
    return join(mapped((*d.source)["files"].members(),
                       [](const Member& m) {
                         return m.key + " " +
                                std::string(m.value["sha256"].as_string().substr(0, 8));
                       }),
                ", ");
  });
  compare_records(before, after, findings);
}

std::vector<Finding> compare(const std::vector<Dataset>& before,
                             const std::vector<Dataset>& after) {
  std::vector<Finding> findings;
  std::map<const Dataset*, const Dataset*> partners;
  std::set<const Dataset*> taken;
  // By scope and key, then by scope, then by the object alone.
  for (const int confidence : {2, 1, 0}) {
    for (const Dataset& now : after) {
      const Dataset* old =
          partners.contains(&now) ? nullptr : first_of(before, [&](const Dataset& each) {
            return !taken.contains(&each) && each.object == now.object &&
                   (confidence < 2 || each.key == now.key) &&
                   (confidence < 1 ||
                    (each.environments == now.environments && each.locales == now.locales));
          });
      if (old != nullptr) {
        partners.emplace(&now, *taken.insert(old).first);
      }
    }
  }
  for (const Dataset& now : after) {
    partners.contains(&now) ? compare_datasets(*partners.at(&now), now, findings)
                            : void(report(findings, kSeedAdded, now, *now.source,
                                          "the dataset was added", Effect::kWidening));
  }
  for (const Dataset& old : before) {
    if (!taken.contains(&old)) {
      report(findings, kSeedChanged, old, *old.source, "the dataset was removed",
             Effect::kSemantic);
    }
  }
  return findings;
}

}  // namespace

Confidence detect_seeds(std::string_view /*path*/, const Value& root) {
  if (seed::looks_like_seeds(root)) {
    return Confidence::kPlain;
  }
  return root.is_array() && root.items().empty() ? Confidence::kPossible : Confidence::kNone;
}

Measurement compare_seeds(const Comparison& comparison) {
  const Config* config = comparison.options.config;
  const auto read = [mode = config != nullptr ? config->get<SeedSettings>().default_mode
                                              : seed::Mode::kUpsert](const Document& document) {
    std::vector<Finding> faults;
    std::vector<Dataset> datasets = seed::read_datasets(document, mode, faults);
    if (!faults.empty()) {
      throw InputError(faults.front().location, faults.front().message, faults.front().hint);
    }
    return datasets;
  };
  return compare_each(comparison, read, compare);
}

}  // namespace semproof::contracts
