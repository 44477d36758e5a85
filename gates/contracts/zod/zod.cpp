// Surveys the new side, then the old, and then the new again for the JSON Schemas of what turned
// out to differ. Describing every schema at once would spare a process, but a package has thousands
// and a change touches few.

#include "gates/contracts/zod/zod.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "gates/contracts/schema/rules.h"
#include "gates/contracts/zod/schema_pair.h"
#include "gates/contracts/zod/side.h"
#include "gates/contracts/zod/source_place.h"
#include "gates/contracts/zod/witnesses.h"
#include "gates/workspace/files.h"
#include "gates/workspace/parallel.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"

namespace semproof::contracts {
namespace zod {
namespace {

/// A file or a package that the user named as a contract.
struct Contract {
  std::string file;  ///< The file itself, or the package's package.json.
  std::set<std::string> entries;
};

struct Plan {
  std::vector<Contract> contracts;
  std::vector<Entry> before;
  std::vector<Entry> after;
  bool has_moved = false;  ///< Whether a contract lies elsewhere on the old side, or nowhere.
};

Plan plan_of(const Comparison& comparison) {
  Plan plan;
  const auto add = [&plan](const std::vector<Entry>& entries, std::vector<Entry>& side) {
    for (const Entry& entry : entries) {
      plan.contracts.back().entries.insert(entry.name);
      side.push_back(entry);
    }
  };
  for (const FilePair& file : comparison.files) {
    if (!is_script(file.name)) {
      continue;
    }
    plan.contracts.push_back({file.after_path.empty() ? file.before_path : file.after_path, {}});
    plan.has_moved = plan.has_moved || file.before_path != file.after_path;
    if (!file.before_path.empty()) {
      add({{file.name, file.before_path}}, plan.before);
    }
    if (!file.after_path.empty()) {
      add({{file.name, file.after_path}}, plan.after);
    }
  }
  for (const PackagePair& package : comparison.packages) {
    plan.contracts.push_back(
        {join_path(package.after ? *package.after : *package.before, "package.json"), {}});
    plan.has_moved = plan.has_moved || package.before != package.after;
    if (package.before) {
      add(entries_of(comparison.before.tree(), *package.before, package.name), plan.before);
    }
    if (package.after) {
      add(entries_of(comparison.after.tree(), *package.after, package.name), plan.after);
    }
  }
  return plan;
}

bool is_same(const ExportedSchema& before, const ExportedSchema& after) {
  return !before.digest.empty() && before.digest == after.digest;
}

const Module& module_in(const Survey& survey, const std::string& entry) {
  static const Module kAbsent;
  const auto found = survey.modules.find(entry);
  return found != survey.modules.end() ? found->second : kAbsent;
}

class ZodComparison {
 public:
  ZodComparison(const Comparison& comparison, const Plan& plan)
      : comparison_(comparison),
        plan_(plan),
        old_side_(comparison.before, comparison.options, plan.before),
        new_side_(comparison.after, comparison.options, plan.after) {}

  Measurement run() && {
    after_ = new_side_.survey(nullptr);
    account_for_dependencies();
    if (is_untouched()) {
      return std::move(result_);
    }
    const bool all_failed =
        !after_.modules.empty() &&
        all_of(after_.modules, [](const auto& module) { return module.second.fault.has_value(); });
    if (!all_failed) {
      before_ = old_side_.survey(&after_);
    }
    new_side_.describe(after_, before_);
    for (const Contract& contract : plan_.contracts) {
      pair_up(contract);
    }
    judge_pairs();
    for (std::string& file : changed_among_loaded()) {
      result_.readings.push_back(
          {std::move(file),
           "the schemas made from it were compared, and the rest of its behaviour was not"});
    }
    return std::move(result_);
  }

 private:
  /// An export, under one entry's name, and the pair that stands for it.
  struct Use {
    Subject subject;
    std::size_t pair = 0;
  };

  /// Whether all that changed are scripts that the new side's modules do without.
  [[nodiscard]] bool is_untouched() const {
    return !plan_.has_moved &&
           all_of(after_.modules, [](const auto& module) { return !module.second.fault; }) &&
           all_of(comparison_.changes.paths(), [&](const std::string& path) {
             return !may_be_loaded(path) || (is_script(path) && !after_.files.contains(path) &&
                                             comparison_.after.tree().exists(path));
           });
  }

  /// Only one version of each package is installed, so the old side gets the new one too.
  void account_for_dependencies() {
    if (comparison_.before.installed_folder() != comparison_.after.installed_folder()) {
      return;
    }
    for (const std::string& name : after_.dependencies) {
      if (!comparison_.changes.dependencies().has(name)) {
        continue;
      }
      if (!after_.ingredients.contains(name)) {
        result_.notes.push_back(
            fmt::format("the schemas of both sides were loaded with the installed {}, although its "
                        "version changed",
                        name));
        continue;
      }
      for (const Contract& contract : plan_.contracts) {
        report_fault(
            contract,
            {{},
             fmt::format(
                 "the schemas use {}, whose version changed, and only one version is installed",
                 name),
             "read what changed in it, and then waive this or declare a major"},
            false);
      }
    }
  }

  [[nodiscard]] std::vector<std::string> changed_among_loaded() const {
    std::vector<std::string> files(after_.files.begin(), after_.files.end());
    append(files, before_.files);
    sort_distinct(files);
    std::erase_if(files, [&](const std::string& file) { return !comparison_.changes.has(file); });
    return files;
  }

  void report_fault(const Contract& contract, Fault fault, bool is_old) {
    if (fault.location.file.empty()) {
      fault.location.file = contract.file;
    }
    const std::string cause = (is_old ? "on the old side, " : "") + fault.cause;
    // The entry points of a package mostly fail in one module that they share.
    if (!any_of(result_.unread, [&](const Unread& known) {
          return known.file == contract.file && known.location == fault.location &&
                 known.cause == cause;
        })) {
      result_.unread.push_back({.file = contract.file,
                                .location = fault.location,
                                .cause = cause,
                                .remedy = fault.remedy,
                                .behind = changed_among_loaded()});
    }
  }

  void pair_up(const Contract& contract) {
    bool has_anything = false;
    for (const std::string& entry : contract.entries) {
      const Module& was = module_in(before_, entry);
      const Module& is = module_in(after_, entry);
      has_anything =
          has_anything || was.fault || is.fault || !was.schemas.empty() || !is.schemas.empty();
      if (is.fault || was.fault) {
        report_fault(contract, is.fault ? *is.fault : *was.fault, !is.fault);
      } else {
        pair_exports(entry, was, is);
      }
    }
    without_schemas_ += has_anything ? 0 : 1;
    // Among the files of a folder, those without schemas are helpers.
    if (without_schemas_ == plan_.contracts.size() ||
        (!has_anything && file_name(contract.file) == "package.json")) {
      report_fault(contract,
                   {{}, "it exports no schema", "export the schemas, or name the file that does"},
                   false);
    }
  }

  void pair_exports(const std::string& entry, const Module& was, const Module& is) {
    for (const auto& [name, schema] : was.schemas) {
      if (!is.schemas.contains(name)) {
        report_one_sided({entry + "#" + name, is.file.empty() ? was.file : is.file}, name, schema,
                         false);
      }
    }
    for (const auto& [name, schema] : is.schemas) {
      Subject subject{entry + "#" + name, is.file, Change{}};
      const auto old = was.schemas.find(name);
      if (old == was.schemas.end()) {
        report_one_sided(std::move(subject), name, schema, true);
      } else if (is_same(old->second, schema) || !comparison_.options.takes(subject.name)) {
        result_.subjects.push_back(std::move(subject));
      } else {
        // A schema that several entry points export is judged once.
        const auto [known, is_new] = pair_indices_.emplace(
            std::tuple(schema.file, schema.declared, old->second.digest, schema.digest),
            pairs_.size());
        if (is_new) {
          pairs_.push_back({entry, name, &old->second, &schema});
        }
        uses_.push_back({std::move(subject), known->second});
      }
    }
  }

  const std::string& text_of(const std::string& file, bool is_new) {
    const auto [text, is_unread] = texts_.try_emplace({file, is_new});
    if (is_unread) {
      text->second = (is_new ? comparison_.after : comparison_.before).tree().read(file);
    }
    return text->second;
  }

  void report_one_sided(Subject subject, const std::string& name, const ExportedSchema& schema,
                        bool is_added) {
    Finding finding = change_finding(
        is_added ? kSchemaAdded : kSchemaRemoved,
        {schema.file, place_in_source(text_of(schema.file, is_added), schema.declared, {}),
         append_pointer("", schema.declared)},
        fmt::format("schema `{}` was {}", name, is_added ? "added" : "removed"),
        is_added ? Effect::kWidening : Effect::kNarrowing,
        is_added ? Level::kMinor : Level::kMajor);
    finding.before = is_added ? "absent" : "present";
    finding.after = is_added ? "present" : "absent";
    finding.identity = name;
    finding.subject = subject.name;
    subject.change = change_of({&finding, 1});
    result_.subjects.push_back(std::move(subject));
    result_.findings.push_back(std::move(finding));
  }

  void judge_pairs() {
    const auto sources = mapped(pairs_, [&](const SchemaPair& pair) {
      return std::string_view(text_of(pair.after->file, true));
    });
    parallel_for(pairs_.size(), comparison_.options.jobs, [&](std::size_t index) {
      judge(pairs_[index], before_, after_, sources[index], comparison_.options);
    });
    confirm_witnesses(pairs_, old_side_, new_side_);

    // A change shows in every schema that holds the changed one. The first finding of a cause is
    // the one that is shown, so the smallest schema comes first, and findings with a witness.
    const auto sizes = mapped(pairs_, [](const SchemaPair& pair) {
      const std::vector<Description>& descriptions = pair.after->descriptions;
      return descriptions.empty() ? 0 : to_json(descriptions.front().json_schema).size();
    });
    std::stable_sort(uses_.begin(), uses_.end(), [&](const Use& one, const Use& other) {
      return sizes[one.pair] < sizes[other.pair];
    });
    for (Use& use : uses_) {
      report(std::move(use.subject), pairs_[use.pair]);
    }
    std::stable_partition(result_.findings.begin(), result_.findings.end(),
                          [](const Finding& finding) { return finding.witness.has_value(); });
  }

  void report(Subject subject, const SchemaPair& pair) {
    std::vector<Finding> findings =
        mapped(pair.findings, [](const ViewFinding& each) { return each.finding; });
    subject.change = change_of(findings);
    for (Finding& finding : findings) {
      std::optional<Value>& witness =
          finding.effect == Effect::kWidening ? subject.widen_witness : subject.narrow_witness;
      if (!witness) {
        witness = finding.witness;
      }
      finding.subject = subject.name;
      finding.fields.set("export", text_value(pair.name));
      result_.findings.push_back(std::move(finding));
    }
    result_.subjects.push_back(std::move(subject));
  }

  const Comparison& comparison_;
  const Plan& plan_;
  Side old_side_;
  Side new_side_;
  Survey before_;
  Survey after_;
  std::size_t without_schemas_ = 0;
  std::vector<SchemaPair> pairs_;
  std::map<std::tuple<std::string, std::string, std::string, std::string>, std::size_t>
      pair_indices_;
  std::vector<Use> uses_;
  std::map<std::pair<std::string, bool>, std::string> texts_;
  Measurement result_;
};

}  // namespace
}  // namespace zod

bool zod_reads(std::string_view path) { return zod::may_be_loaded(path); }

Confidence detect_zod(const Candidate& /*candidate*/) { return Confidence::kNone; }

Measurement compare_zod(const Comparison& comparison) {
  const zod::Plan plan = zod::plan_of(comparison);
  return zod::ZodComparison(comparison, plan).run();
}

}  // namespace semproof::contracts
