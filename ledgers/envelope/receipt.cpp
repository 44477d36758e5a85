#include <fmt/core.h>

#include <set>

#include "ledgers/envelope/profiles.h"
#include "ledgers/envelope/rules.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"

namespace semproof::envelope {
namespace {

constexpr std::int64_t kMaxIds = 200;

void report(std::vector<Finding>& findings, const Rule& rule, const std::string& pointer,
            const char* identity, std::string message) {
  findings.emplace_back(rule, Location{.pointer = pointer}, std::move(message)).identity = identity;
}

void check_ids(const Value& list, const std::string& pointer, std::set<std::string>& seen,
               std::vector<Finding>& findings) {
  const std::int64_t total = list["total"].as_integer();
  const auto listed = static_cast<std::int64_t>(list["ids"].items().size());
  if (listed != std::min(total, kMaxIds)) {
    report(
        findings, kReceiptLanded, pointer, "cap",
        fmt::format("{} ids are listed, total is {}, and the cap is {}", listed, total, kMaxIds));
  }
  if (list["truncated"].as_boolean() != (total > kMaxIds)) {
    report(findings, kReceiptLanded, pointer, "truncated",
           fmt::format("truncated is {}, total is {}", list["truncated"].as_boolean(), total));
  }
  for (const Value& id : list["ids"].items()) {
    if (!seen.insert(to_json(id)).second) {
      report(findings, kReceiptLanded, pointer, "unique",
             fmt::format("the id {} is listed twice for one object", abbreviate(id)));
      return;
    }
  }
}

}  // namespace

std::pair<const Value*, std::string> find_receipt(const Value& body) {
  for (const char* pointer : {"/seedApplied", "/data/seedApplied"}) {
    if (const Value* receipt = resolve_pointer(body, pointer)) {
      return {receipt, pointer};
    }
  }
  return {&body, ""};
}

std::vector<Finding> check_receipt(const Value& body) {
  const auto [found, top] = find_receipt(body);
  const Value& receipt = *found;
  std::vector<Finding> findings;
  const bool threw = receipt.find("error") != nullptr;
  if (receipt["success"].as_boolean() && (threw || !receipt["errors"].items().empty())) {
    report(findings, kReceiptCounts, top + "/success", "success",
           "success is true, and the receipt has errors");
  }
  std::set<std::string_view> objects;
  std::uint64_t inserted = 0;
  std::uint64_t matched = 0;
  std::size_t index = 0;
  for (const Value& entry : receipt["landed"].items()) {
    const std::string pointer = append_pointer(top + "/landed", index++);
    if (!objects.insert(entry["object"].as_string()).second) {
      report(findings, kReceiptLanded, pointer, "object",
             fmt::format("{} has two entries", abbreviate(entry["object"])));
    }
    std::set<std::string> seen;
    check_ids(entry["inserted"], pointer + "/inserted", seen, findings);
    check_ids(entry["matched"], pointer + "/matched", seen, findings);
    inserted += entry["inserted"]["total"].as_integer();
    matched += entry["matched"]["total"].as_integer();
  }
  // After a throw, the counts include a dataset that `landed` leaves out. Absent says nothing.
  const auto counted = static_cast<std::uint64_t>(receipt["inserted"].as_integer());
  if (receipt["landed"].is_array() && receipt["inserted"].is_number() &&
      (threw ? inserted > counted : inserted != counted)) {
    report(findings, kReceiptCounts, top + "/landed", "inserted",
           fmt::format("landed has {} inserted ids, inserted is {}", inserted, counted));
  } else if (receipt["landed"].is_array() && !threw && inserted + matched == 0 &&
             receipt["updated"].as_integer() > 0) {
    report(findings, kReceiptCounts, top + "/landed", "updated",
           fmt::format("nothing landed, updated is {}", receipt["updated"].as_integer()));
  }
  return findings;
}

}  // namespace semproof::envelope
