#include "ledgers/seed/lint.h"

#include <fmt/core.h>

#include <array>
#include <unordered_map>

#include "ledgers/seed/expression.h"
#include "ledgers/seed/load.h"
#include "ledgers/seed/rules.h"
#include "ledgers/seed/values.h"
#include "validator/base/sequence.h"
#include "validator/base/spelling.h"
#include "validator/base/text.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"

namespace semproof::seed {
namespace {

std::string field_pointer(std::size_t record, std::string_view field) {
  return append_pointer(append_pointer("/records", record), field);
}

void suggest(Finding& finding, std::string_view name, const std::vector<std::string>& names) {
  const std::optional<std::string> near = nearest_name(name, names);
  finding.hint = near ? "did you mean " + quote(*near) + "?" : finding.hint;
}

bool is_state(const StateMachine& machine, std::string_view state) {
  return any_of(machine.transitions.members(), [&](const Member& from) {
    return from.key == state || holds(strings_of(from.value), state);
  });
}

class DatasetLint {
 public:
  DatasetLint(const Dataset& dataset, const Object* object, std::vector<Finding>& findings)
      : dataset_(dataset), object_(object), findings_(findings) {
    if (object != nullptr) {
      names_ = mapped(object->fields, [](const Field& field) { return field.name; });
      return;
    }
    std::set<std::string_view> stated;
    for (const Value& record : dataset.records) {
      for (const Member& member : record.members()) {
        stated.insert(member.key);
      }
    }
    names_.assign(stated.begin(), stated.end());
  }

  void run(const std::vector<Mode>& allowed_modes) {
    const bool duplicates = dataset_.mode == Mode::kInsert || dataset_.mode == Mode::kReplace;
    if (!holds(allowed_modes, dataset_.mode)) {
      report(kSeedModeRefused, "invalid_value", "/mode",
             fmt::format("the mode {} is not allowed here", to_string(dataset_.mode)));
    } else if (duplicates) {
      report(
          kSeedDuplicates, "duplicates_on_replay", "/mode",
          fmt::format("the mode {} adds every row again on each replay", to_string(dataset_.mode)))
          .hint = "use upsert or ignore";
    }
    for (const Member& column : (*dataset_.source)["columns"].members()) {
      if (!holds(names_, column.key) && object_ != nullptr) {
        suggest(report(kSeedField, "unknown_field", append_pointer("/columns", column.key),
                       "`columns` names `" + column.key + "`, which is no column"),
                column.key, names_);
      }
    }
    if (!duplicates) {
      check_keys();
    }
    for (std::size_t index = 0; index < dataset_.records.size(); ++index) {
      check_record(index);
    }
  }

 private:
  Finding& report(const Rule& rule, std::string_view code, const std::string& pointer,
                  const std::string& message) {
    return findings_.emplace_back(dataset_.finding(rule, code, pointer, message));
  }

  void check_keys() {
    for (const std::string& field : dataset_.key) {
      if (!holds(names_, field) && !dataset_.records.empty()) {
        suggest(report(kSeedKey, "unknown_key_field", "/externalId",
                       "the key field `" + field +
                           "` does not exist, so every replay adds the rows again"),
                field, names_);
        return;
      }
    }
    std::unordered_map<std::string, std::size_t> first;
    for (std::size_t index = 0; index < dataset_.records.size(); ++index) {
      const Value& record = dataset_.records[index];
      const std::string key = dataset_.key_of(record);
      if (any_of(dataset_.key,
                 [&](const std::string& field) { return is_expression(record[field]); })) {
        continue;
      }
      if (key.empty()) {
        report(kSeedKey, "empty_key", append_pointer("/records", index),
               "its key is empty, so it never matches a row");
      } else if (const auto [at, added] = first.emplace(key, index); !added) {
        report(kSeedKey, "duplicate_key", append_pointer("/records", index),
               fmt::format("record {} has the key {} too, and both are inserted", at->second,
                           quote(replace_all(key, "\x1F", ", "))));
      }
    }
  }

  void check_record(std::size_t index) {
    const Value& record = dataset_.records[index];
    for (const Member& member : record.members()) {
      if (const std::string fault =
              file_fault(member.value, object_ ? object_->field(member.key) : nullptr, dataset_);
          !fault.empty()) {
        report(kSeedValue, "invalid_file", field_pointer(index, member.key), fault);
      }
    }
    if (object_ == nullptr) {
      return;
    }
    // A record that only updates need not be a whole row.
    const Value no_row = Value::object();
    for (const Refusal& refusal :
         object_->refusals(record, dataset_.mode == Mode::kUpdate ? &no_row : nullptr)) {
      const bool is_unknown = refusal.code == "unknown_field";
      Finding& finding = report(is_unknown ? kSeedField : kSeedValue, refusal.code,
                                field_pointer(index, refusal.field), refusal.message);
      suggest(finding, is_unknown ? refusal.field : record[refusal.field].as_string(),
              is_unknown ? names_ : object_->field(refusal.field)->options);
    }
    for (const StateMachine& machine : object_->machines) {
      if (const Value& state = record[machine.field];
          state.is_string() && !is_state(machine, state.as_string())) {
        report(kSeedStateUndeclared, "undeclared_state", field_pointer(index, machine.field),
               "the state machine never declares " + to_json(state));
      }
    }
  }

  const Dataset& dataset_;
  const Object* object_;
  std::vector<Finding>& findings_;
  std::vector<std::string> names_;
};

/// A required reference within a cycle can never be left for the second pass.
bool is_stuck(const LoadError& error, const Dataset& dataset, const Objects& objects,
              const LoadOrder& order) {
  const auto joins_both = [&](const auto& cycle) {
    return holds(cycle, dataset.object) && holds(cycle, error.target_object);
  };
  return objects.at(dataset.object).field(error.field)->needs_value &&
         (any_of(order.cycles, joins_both) ||
          (!error.is_dangling && error.target_object == dataset.object));
}

/// Loads into an empty database, in each environment and for each locale.
void lint_loads(const std::vector<Dataset>& datasets, const Objects& objects,
                std::vector<Finding>& findings) {
  std::vector<std::string> locales;
  for (const Dataset& dataset : datasets) {
    append(locales, dataset.locales);
  }
  sort_distinct(locales);
  locales.resize(std::max<std::size_t>(locales.size(), 1));
  std::map<std::pair<Location, std::string>, std::pair<Finding, std::set<std::string>>> faults;
  for (std::size_t scope = 0; scope < 3 * locales.size(); ++scope) {
    const LoadOptions options{std::array{"prod", "dev", "test"}.at(scope % 3), locales[scope / 3]};
    const auto add = [&](const Finding& finding) {
      std::pair key(finding.location, finding.identity);
      faults.try_emplace(key, finding, std::set<std::string>())
          .first->second.second.insert(options.environment +
                                       (options.locale.empty() ? "" : " " + options.locale));
    };
    Store store;
    const Load result = load(datasets, objects, store, options);
    if (result.order.refusing != nullptr) {
      add(result.order.refusing->finding(kSeedOrder, "invalid_dependency", "/dependsOn",
                                         result.order.refusal));
    }
    for (const DatasetResult& each : result.results) {
      for (const LoadError& error : each.errors) {
        if (error.field == "(write)") {
          continue;
        }
        const std::string pointer = field_pointer(error.record, error.field);
        const bool is_malformed = !error.is_dangling && !error.message.ends_with("written to");
        if (!is_malformed && is_stuck(error, *each.dataset, objects, result.order)) {
          add(each.dataset->finding(
              kSeedOrder, "required_cycle", pointer,
              error.field + " is required, and its target cannot be loaded first"));
        } else if (is_malformed || error.is_dangling) {
          Finding finding = each.dataset->finding(
              kSeedReference, is_malformed ? "invalid_reference" : "dangling_reference", pointer,
              error.message);
          const bool is_seeded = any_of(datasets, [&](const Dataset& d) {
            return d.object == error.target_object && d.mode != Mode::kUpdate;
          });
          finding.severity = is_malformed || is_seeded ? Severity::kError : Severity::kWarning;
          add(finding);
        }
      }
    }
  }
  for (auto& [key, fault] : faults) {
    fault.first.message += " (in " + join(fault.second, ", ") + ")";
    findings.push_back(std::move(fault.first));
  }
}

}  // namespace

std::vector<Finding> lint(const std::vector<Dataset>& datasets, const Objects* objects,
                          const std::vector<Mode>& allowed_modes) {
  std::vector<Finding> findings;
  for (const Dataset& dataset : datasets) {
    const bool is_defined = objects != nullptr && objects->contains(dataset.object);
    if (objects != nullptr && !is_defined) {
      findings.push_back(
          dataset.finding(kSeedField, "unknown_object", "/object", "the object is not defined"));
      suggest(findings.back(), dataset.object,
              mapped(*objects, [](const auto& entry) { return entry.first; }));
    }
    DatasetLint(dataset, is_defined ? &objects->at(dataset.object) : nullptr, findings)
        .run(allowed_modes);
  }
  lint_loads(datasets, objects != nullptr ? *objects : Objects(), findings);
  return findings;
}

}  // namespace semproof::seed
