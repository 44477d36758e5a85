#include "ledgers/seed/load.h"

#include <fmt/core.h>

#include "ledgers/seed/expression.h"
#include "ledgers/seed/values.h"
#include "validator/base/sequence.h"
#include "validator/document/writer.h"
#include "validator/format/format.h"
#include "validator/unicode/ascii.h"

namespace semproof::seed {
namespace {

/// Such a value is taken for an id, and is not looked up.
bool is_id(const Value& value) {
  const std::string_view text = value.as_string();
  return !value.is_string() || (text.size() == 36 && format::find_checker("uuid")(text)) ||
         (text.size() == 24 && all_of(text, unicode::is_hex_digit<char>));
}

/// A reference that waits for the second pass.
struct Deferral {
  std::size_t result = 0;
  std::size_t record = 0;
  const Field* field = nullptr;
  std::optional<std::size_t> row{};
};

/// One record on its way into the store.
struct Draft {
  std::size_t index = 0;
  Value values{};
  std::vector<std::string> dates{};    ///< The fields that expressions filled.
  std::vector<std::string> unknown{};  ///< Those whose expressions were not evaluated.
  std::vector<const Field*> deferred{};
  bool dropped = false;
};

class Loader {
 public:
  Loader(const Objects& objects, Store& store, const LoadOptions& options)
      : objects_(objects), store_(store), options_(options) {}

  Load run(const std::vector<const Dataset*>& datasets) {
    load_.order = order_objects(datasets, objects_);
    load_.thrown = load_.order.refusal;
    std::map<std::string_view, std::vector<const Dataset*>> by_object;
    for (const Dataset* dataset : datasets) {
      by_object[dataset->object].push_back(dataset);
      key_fields_[dataset->object] = dataset->key.size() == 1 ? dataset->key.front() : "name";
    }
    for (const std::string& object : load_.order.objects) {
      load_.thrown = load_.thrown.empty() && object == options_.fail_at
                         ? "the load threw as " + object + " started"
                         : load_.thrown;
      if (!load_.thrown.empty()) {
        return std::move(load_);
      }
      for (const Dataset* dataset : by_object[object]) {
        load_dataset(*dataset);
      }
    }
    for (const Deferral& deferral : deferrals_) {
      retry(deferral);
    }
    return std::move(load_);
  }

 private:
  std::string key_field(const std::string& object) const {
    const auto known = key_fields_.find(object);
    return known == key_fields_.end() ? "name" : known->second;
  }

  const Value* find_id(const std::string& object, const std::string& key) {
    const auto& handled = handled_[object];
    if (const auto known = handled.find(key); known != handled.end()) {
      return &known->second;
    }
    Table& table = store_.table(object);
    for (const std::string& field : {key_field(object), std::string("name"), std::string("id")}) {
      if (const std::optional<std::size_t> row =
              options_.dry_run ? std::nullopt : table.find(field, key)) {
        return &table.rows()[*row]["id"];
      }
    }
    return nullptr;
  }

  /// Replaces keys by ids, and counts them. Returns the first key that is not found, if any.
  std::optional<std::string> resolve(const Field& field, Value& value, std::size_t& resolved) {
    if (field.multiple && !value.is_array()) {
      value = Value::array({value});
    }
    for (Value& item : value.is_array() ? value.mutable_items() : std::span(&value, 1)) {
      if (is_id(item)) {
        continue;
      }
      const Value* id = find_id(field.reference, std::string(item.as_string()));
      if (id == nullptr) {
        return std::string(item.as_string());
      }
      item = *id;
      ++resolved;
    }
    return std::nullopt;
  }

  void report_reference(DatasetResult& result, std::size_t record, const Field& field,
                        std::string message, bool is_dangling) {
    result.errors.push_back({record, field.name, field.reference, key_field(field.reference),
                             result.dataset->records[record][field.name], std::move(message),
                             is_dangling});
  }

  std::string dangling(const Field& field, const std::string& key) const {
    return fmt::format("{} refers to {}, and no {} has that {}", field.name, quote(key),
                       field.reference, key_field(field.reference));
  }

  void refuse(DatasetResult& result, const Draft& draft, std::string message) {
    const Dataset& dataset = *result.dataset;
    ++result.errored;
    result.errors.push_back({draft.index, "(write)", dataset.object, dataset.key.front(),
                             dataset.records[draft.index][dataset.key.front()],
                             std::move(message)});
  }

  /// Resolves the references in the key, or else the others.
  void resolve_references(DatasetResult& result, const Object& object, Draft& draft, bool of_key) {
    for (const Field& field : object.fields) {
      Value* value = field.reference.empty() || holds(result.dataset->key, field.name) != of_key
                         ? nullptr
                         : draft.values.find(field.name);
      if (value == nullptr || value->is_null() || is_expression(*value) || draft.dropped) {
        continue;
      }
      if (value->is_object() ||
          (value->is_array() && (!field.multiple || any_of(value->items(), &is_structured)))) {
        ++result.dropped;
        report_reference(result, draft.index, field,
                         field.name + " takes a natural key, so this value is dropped", false);
      } else if (const std::optional<std::string> missing = resolve(field, *value, result.resolved);
                 !missing) {
        continue;
      } else if (options_.dry_run || options_.single_pass) {
        report_reference(result, draft.index, field, dangling(field, *missing), true);
        draft.dropped = !options_.dry_run;
      } else {
        ++result.deferred;
        draft.deferred.push_back(&field);
      }
      draft.values.erase(field.name);
    }
  }

  static bool is_structured(const Value& value) { return value.is_array() || value.is_object(); }

  Draft draft_of(const Dataset& dataset, std::size_t index) const {
    Draft draft{index, dataset.records[index]};
    for (Member& member : draft.values.mutable_members()) {
      if (is_expression(member.value)) {
        const std::optional<std::string> date = evaluate_date(member.value, options_.today);
        (date ? draft.dates : draft.unknown).push_back(member.key);
        member.value = date ? Value::string(*date) : member.value;
      }
    }
    return draft;
  }

  /// Whether the engine takes the write.
  bool admits(DatasetResult& result, const Object* object, const Draft& draft,
              const Value* stored) {
    std::string fault = object == nullptr ? "the object is not defined" : "";
    if (const std::vector<Refusal> refusals =
            object ? object->refusals(draft.values, stored) : std::vector<Refusal>();
        !refusals.empty()) {
      fault = refusals.front().message;
    }
    for (const Member& member : draft.values.members()) {
      fault = fault.empty() && is_structured(member.value)
                  ? file_fault(member.value, object->field(member.key), *result.dataset)
                  : fault;
    }
    if (fault.empty() && stored == nullptr && !draft.values["id"].is_null() &&
        store_.table(object->name).find("id", loose_text(draft.values["id"]))) {
      fault = "another row has this id";
    }
    if (!fault.empty()) {
      refuse(result, draft, fault);
    }
    return fault.empty();
  }

  void match(DatasetResult& result, const Object* object, const Draft& draft, std::size_t row) {
    const Value& stored = store_.table(result.dataset->object).rows()[row];
    std::vector<Overwrite> overwrites;
    for (const Member& member : result.dataset->mode == Mode::kIgnore ? std::span<const Member>()
                                                                      : draft.values.members()) {
      if (member.key != "id" &&
          !loosely_equal(member.value, stored[member.key], holds(draft.dates, member.key))) {
        overwrites.push_back({draft.index, member.key, stored[member.key], member.value});
      }
    }
    if (overwrites.empty()) {
      ++result.skipped;
    } else if (admits(result, object, draft, &stored)) {
      ++result.updated;
      append(result.overwrites, std::move(overwrites));
      patches_.emplace_back(row, draft.values);
    } else {
      return;
    }
    result.matched_rows.push_back(row);
  }

  void load_record(DatasetResult& result, const Object* object, std::size_t index,
                   const std::unordered_map<std::string, std::size_t>& existing) {
    static const Object kUndefined;
    const Dataset& dataset = *result.dataset;
    Draft draft = draft_of(dataset, index);
    resolve_references(result, object ? *object : kUndefined, draft, true);
    const std::string key = dataset.key_of(draft.values);
    const auto found = key.empty() ? existing.end() : existing.find(key);
    std::optional<std::size_t> row =
        found == existing.end() ? std::nullopt : std::optional(found->second);
    for (const std::string& column : dataset.create_only) {
      if (row && dataset.mode != Mode::kIgnore) {
        draft.values.erase(column);
      }
    }
    resolve_references(result, object ? *object : kUndefined, draft, false);
    for (const std::string& field : draft.unknown) {
      const bool decides = holds(dataset.key, field) || (row && dataset.mode != Mode::kIgnore &&
                                                         draft.values.find(field) != nullptr);
      result.unevaluated.emplace_back(index, field, decides);
    }
    Table& table = store_.table(dataset.object);
    if (draft.dropped) {
      ++result.errored;
      return;
    }
    if (options_.dry_run) {
      ++result.inserted;
    } else if (row) {
      match(result, object, draft, *row);
    } else if (dataset.mode == Mode::kUpdate) {
      ++result.skipped;
      ++result.without_row;
    } else if (admits(result, object, draft, nullptr)) {
      ++result.inserted;
      row = result.inserted_rows.emplace_back(table.insert(std::move(draft.values)));
    }
    if (!key.empty() && (row || options_.dry_run)) {
      handled_[dataset.object][key] = row ? table.rows()[*row]["id"] : Value::string(key);
    }
    for (const Field* field : draft.deferred) {
      deferrals_.push_back({load_.results.size() - 1, index, field, row});
    }
  }

  void load_dataset(const Dataset& dataset) {
    DatasetResult& result = load_.results.emplace_back(DatasetResult{&dataset});
    Table& table = store_.table(dataset.object);
    // Rows are read once, so records with one key do not see each other.
    std::unordered_map<std::string, std::size_t> existing;
    const bool matches =
        !options_.dry_run && dataset.mode != Mode::kInsert && dataset.mode != Mode::kReplace;
    for (std::size_t row = 0; matches && row < table.rows().size(); ++row) {
      existing[dataset.key_of(table.rows()[row])] = row;
    }
    handled_[dataset.object].reserve(handled_[dataset.object].size() + dataset.records.size());
    const auto object = objects_.find(dataset.object);
    for (std::size_t index = 0; index < dataset.records.size(); ++index) {
      load_record(result, object == objects_.end() ? nullptr : &object->second, index, existing);
    }
    for (const auto& [row, patch] : std::exchange(patches_, {})) {
      table.update(row, patch);
    }
  }

  void retry(const Deferral& deferral) {
    DatasetResult& result = load_.results[deferral.result];
    const Field& field = *deferral.field;
    Value value = result.dataset->records[deferral.record][field.name];
    std::size_t uncounted = 0;
    const std::optional<std::string> missing = resolve(field, value, uncounted);
    if (missing || !deferral.row) {
      ++result.errored;
      report_reference(
          result, deferral.record, field,
          missing ? dangling(field, *missing) : field.name + " has no row to be written to",
          missing.has_value());
      return;
    }
    --result.deferred;
    ++result.resolved;
    store_.table(result.dataset->object)
        .update(*deferral.row, Value().set(field.name, std::move(value)));
  }

  const Objects& objects_;
  Store& store_;
  const LoadOptions& options_;
  Load load_;
  std::map<std::string, std::string> key_fields_;
  std::map<std::string, std::unordered_map<std::string, Value>>
      handled_;  ///< Ids, by object and key.
  std::vector<std::pair<std::size_t, Value>> patches_;
  std::vector<Deferral> deferrals_;
};

}  // namespace

bool Load::succeeded() const { return thrown.empty() && error_count() == 0; }

std::size_t Load::total(std::size_t DatasetResult::* counter) const {
  std::size_t sum = 0;
  for (const DatasetResult& result : results) {
    sum += result.*counter;
  }
  return sum;
}

std::size_t Load::error_count() const {
  std::size_t sum = 0;
  for (const DatasetResult& result : results) {
    sum += result.errors.size();
  }
  return sum;
}

Load load(const std::vector<Dataset>& datasets, const Objects& objects, Store& store,
          const LoadOptions& options) {
  std::vector<const Dataset*> in_scope =
      mapped(datasets, [](const Dataset& dataset) { return &dataset; });
  std::erase_if(in_scope, [&](const Dataset* dataset) {
    return !dataset->is_in_scope(options.environment, options.locale);
  });
  return Loader(objects, store, options).run(in_scope);
}

}  // namespace semproof::seed
