#include <fmt/core.h>

#include "ledgers/envelope/profiles.h"
#include "ledgers/envelope/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"

namespace semproof::envelope {
namespace {

constexpr std::string_view kNotAttempted = "NOT_ATTEMPTED";
constexpr std::string_view kRolledBack = "ROLLED_BACK";

std::string_view state_of(const Value& row) {
  const std::span<const Value> errors = row["errors"].items();
  return errors.empty() ? "" : errors.front()["code"].as_string();
}

bool has_succeeded(const Value& row) { return row["success"].as_boolean(); }

class BatchCheck {
 public:
  BatchCheck(const Value& body, const Value* request)
      : body_(body), rows_(body["results"].items()), request_(request) {
    if (request != nullptr) {
      asked_ = request->is_array()
                   ? request
                   : request->find(request->find("ids") != nullptr ? "ids" : "records");
    }
  }

  std::vector<Finding> run() {
    check_counters();
    check_order();
    check_states();
    return std::move(findings_);
  }

 private:
  /// One finding for each rule is enough.
  void report(const Rule& rule, std::string pointer, std::string message) {
    if (!any_of(findings_, [&](const Finding& other) { return other.rule == &rule; })) {
      findings_.emplace_back(rule, Location{.pointer = std::move(pointer)}, std::move(message))
          .identity = "batch";
    }
  }

  void report_row(const Rule& rule, std::size_t index, const std::string& what) {
    report(rule, append_pointer("/results", index), fmt::format("row {} {}", index, what));
  }

  void check_counters() {
    std::vector<std::string> faults;
    const auto expect = [&](std::string_view what, std::size_t found, std::string_view counter) {
      if (body_[counter].is_number() && body_[counter] != count_value(found)) {
        faults.push_back(
            fmt::format("{} {}, {} is {}", what, found, counter, body_[counter].number_text()));
      }
    };
    const std::size_t succeeded = count_of(rows_, has_succeeded);
    const auto counter = [this](std::string_view name) {
      return static_cast<std::size_t>(body_[name].as_integer());
    };
    expect("succeeded + failed is", counter("succeeded") + counter("failed"), "total");
    expect("the rows number", rows_.size(), "total");
    if (asked_ != nullptr && asked_->is_array()) {
      expect("the request has", asked_->items().size(), "total");
    }
    expect("the rows that succeeded number", succeeded, "succeeded");
    expect("the rows that failed number", rows_.size() - succeeded, "failed");
    if (body_["success"].is_boolean() && body_["failed"].is_number() &&
        body_["success"].as_boolean() != (counter("failed") == 0)) {
      faults.push_back(fmt::format("success is {}, failed is {}", body_["success"].as_boolean(),
                                   counter("failed")));
    }
    if (!faults.empty()) {
      report(kBatchCounters, "", join(faults, "; "));
    }
  }

  void check_order() {
    const std::span<const Value> asked =
        asked_ == nullptr ? std::span<const Value>() : asked_->items();
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      const Value& row = rows_[index];
      if (row["index"].is_number() && row["index"] != count_value(index)) {
        report_row(kBatchOrder, index, fmt::format("has index {}", row["index"].number_text()));
      }
      const Value* id = index >= asked.size()
                            ? nullptr
                            : (asked[index].is_object() ? asked[index].find("id") : &asked[index]);
      if (id != nullptr && !row["id"].is_null() && id->kind() == row["id"].kind() &&
          *id != row["id"]) {
        report_row(kBatchOrder, index,
                   fmt::format("answers {}, and the request has {} there", abbreviate(row["id"]),
                               abbreviate(*id)));
      }
    }
  }

  [[nodiscard]] bool has_state(std::string_view state) const {
    return any_of(rows_, [state](const Value& row) { return state_of(row) == state; });
  }

  void check_states() {
    // Without the request, the rows themselves say which options it had.
    const bool atomic = request_ != nullptr ? (*request_)["options"]["atomic"].as_boolean()
                                            : has_state(kRolledBack);
    const bool stops =
        atomic || (request_ != nullptr ? !(*request_)["options"]["continueOnError"].as_boolean()
                                       : has_state(kNotAttempted));
    const Value* failure = first_of(rows_, [](const Value& row) {
      return !has_succeeded(row) && state_of(row) != kRolledBack;
    });
    const std::size_t first = failure == nullptr ? rows_.size() : failure - rows_.data();
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      const std::string_view state = state_of(rows_[index]);
      if (state == kRolledBack && (!atomic || failure == nullptr)) {
        report_row(kBatchAtomic, index,
                   atomic ? "is ROLLED_BACK, and no row failed"
                          : "is ROLLED_BACK, and the batch is not atomic");
      } else if (atomic && failure != nullptr && index < first && state != kRolledBack) {
        report_row(kBatchAtomic, index,
                   fmt::format("is kept, though row {} of an atomic batch failed", first));
      } else if (stops && index > first && state != kNotAttempted) {
        report_row(kBatchTail, index,
                   fmt::format("follows the failure of row {}, and is not NOT_ATTEMPTED", first));
      } else if (state == kNotAttempted && (!stops || index <= first)) {
        report_row(kBatchTail, index,
                   stops ? "is NOT_ATTEMPTED, and no earlier row failed"
                         : "is NOT_ATTEMPTED despite continueOnError");
      }
    }
  }

  const Value& body_;
  std::span<const Value> rows_;
  const Value* request_;
  const Value* asked_ = nullptr;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> check_batch(const Value& body, const Value* request) {
  return BatchCheck(body, request).run();
}

}  // namespace semproof::envelope
