#include "gates/seed/outcome.h"

#include <array>

#include "validator/base/sequence.h"

namespace semproof::seed {
namespace {

constexpr std::size_t kMaxIds = 200;

struct Counter {
  const char* name;
  const char* total_name;
  std::size_t DatasetResult::* member;
};

constexpr auto kCounters = std::to_array<Counter>({
    {"inserted", "totalInserted", &DatasetResult::inserted},
    {"updated", "totalUpdated", &DatasetResult::updated},
    {"skipped", "totalSkipped", &DatasetResult::skipped},
    {"errored", "totalErrored", &DatasetResult::errored},
    {"referencesResolved", "totalReferencesResolved", &DatasetResult::resolved},
    {"referencesDeferred", "totalReferencesDeferred", &DatasetResult::deferred},
    {"referencesDropped", "totalReferencesDropped", &DatasetResult::dropped},
});

std::vector<Value> errors_of(const DatasetResult& result) {
  return mapped(result.errors, [&](const LoadError& error) {
    return Value()
        .set("sourceObject", Value::string(result.dataset->object))
        .set("field", Value::string(error.field))
        .set("targetObject", Value::string(error.target_object))
        .set("targetField", Value::string(error.target_field))
        .set("attemptedValue", error.attempted)
        .set("recordIndex", count_value(error.record))
        .set("message", Value::string(error.message));
  });
}

Value result_value(const DatasetResult& result) {
  Value value;
  value.set("object", Value::string(result.dataset->object))
      .set("mode", text_value(to_string(result.dataset->mode)));
  for (const Counter& counter : kCounters) {
    value.set(counter.name, count_value(result.*counter.member));
  }
  value.set("total", count_value(result.dataset->records.size()))
      .set("summariesStale", Value::integer(0))
      .set("skippedWithoutRow", count_value(result.without_row))
      .set("errors", Value::array(errors_of(result)));
  return value.set("changes", Value::array(mapped(result.overwrites, [](const Overwrite& each) {
                     return Value()
                         .set("recordIndex", count_value(each.record))
                         .set("column", Value::string(each.column))
                         .set("from", each.from)
                         .set("to", each.to);
                   })));
}

Value summary_value(const Load& load) {
  std::size_t records = 0;
  for (const DatasetResult& result : load.results) {
    records += result.dataset->records.size();
  }
  Value value;
  value.set("objectsProcessed", count_value(load.results.size()))
      .set("totalRecords", count_value(records));
  for (const Counter& counter : kCounters) {
    value.set(counter.total_name, count_value(load.total(counter.member)));
  }
  return value.set("totalSummariesStale", Value::integer(0))
      .set("circularDependencyCount", count_value(load.order.cycles.size()));
}

/// Lists the object's rows of one kind that `listed` does not have yet.
Value ids_value(const Load& load, const std::string& object, const Table& table,
                std::vector<std::size_t> DatasetResult::* rows, std::vector<bool>& listed) {
  Value ids = Value::array();
  std::size_t total = 0;
  for (const DatasetResult& result : load.results) {
    for (const std::size_t row : result.dataset->object == object
                                     ? std::span(result.*rows)
                                     : std::span<const std::size_t>()) {
      if (!listed[row] && ++total <= kMaxIds) {
        ids.push_back(Value::string(loose_text(table.rows()[row]["id"])));
      }
      listed[row] = true;
    }
  }
  return Value()
      .set("ids", std::move(ids))
      .set("total", count_value(total))
      .set("truncated", Value::boolean(total > kMaxIds));
}

Value landed_value(const Load& load, Store& store) {
  Value landed = Value::array();
  for (const DatasetResult& result : load.results) {
    const std::string& object = result.dataset->object;
    if (landed.items().empty() || landed.items().back()["object"].as_string() != object) {
      const Table& table = store.table(object);
      std::vector<bool> listed(table.rows().size());
      Value entry;
      entry.set("object", Value::string(object))
          .set("inserted", ids_value(load, object, table, &DatasetResult::inserted_rows, listed));
      landed.push_back(entry.set(
          "matched", ids_value(load, object, table, &DatasetResult::matched_rows, listed)));
    }
  }
  return landed;
}

Value reseed_value(const Load& load, bool has_datasets) {
  const auto answer = [](int status, const char* code) {
    return Value()
        .set("status", Value::integer(status))
        .set("code", code == nullptr ? Value() : Value::string(code));
  };
  if (!has_datasets || !load.thrown.empty()) {
    return answer(400, "RESEED_SKIPPED");
  }
  const bool wrote = load.total(&DatasetResult::inserted) + load.total(&DatasetResult::updated) > 0;
  return wrote || (load.error_count() == 0 && load.total(&DatasetResult::skipped) > 0)
             ? answer(200, nullptr)
             : answer(422, "RESEED_NO_ROWS");
}

}  // namespace

Value plan_value(const Load& load, Store& store, const LoadOptions& options, bool has_datasets) {
  std::vector<Value> errors;
  for (const DatasetResult& result : load.results) {
    append(errors, errors_of(result));
  }
  Value receipt;
  receipt.set("success", Value::boolean(load.succeeded()))
      .set("inserted", count_value(load.total(&DatasetResult::inserted)))
      .set("updated", count_value(load.total(&DatasetResult::updated)));
  if (!load.thrown.empty()) {
    receipt.set("error", Value::string(load.thrown));
  } else if (!errors.empty()) {
    receipt.set("errors", Value::array(errors));
  }
  if (has_datasets && !options.dry_run) {
    receipt.set("landed", landed_value(load, store));
  }
  return Value()
      .set("success", Value::boolean(load.succeeded()))
      .set("dryRun", Value::boolean(options.dry_run))
      .set("insertOrder", array_of(load.order.objects))
      .set("circularDependencies", Value::array(mapped(load.order.cycles, array_of)))
      .set("results", Value::array(mapped(load.results, result_value)))
      .set("errors", Value::array(std::move(errors)))
      .set("summary", summary_value(load))
      .set("receipt", std::move(receipt))
      .set("reseed", reseed_value(load, has_datasets));
}

}  // namespace semproof::seed
