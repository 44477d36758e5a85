#include "gates/traffic/comparison/batches.h"

#include <array>

#include "gates/traffic/comparison/outcomes.h"
#include "gates/traffic/comparison/rules.h"
#include "gates/traffic/comparison/scalars.h"
#include "ledgers/traffic/things.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::traffic {
namespace {

/// A refused row's code, or else its status; empty if it has neither.
std::string_view code_of(const Value& row) {
  const std::span<const Value> errors = row["errors"].items();
  for (const Value* code : {&(errors.empty() ? row["error"] : errors[0])["code"], &row["code"]}) {
    if (!scalar_text(*code).empty()) {
      return scalar_text(*code);
    }
  }
  return row["status"].number_text();
}

}  // namespace

bool is_refused_row(const Value& row) {
  for (const char* flag : {"success", "ok"}) {
    if (row[flag].is_boolean()) {
      return !row[flag].as_boolean();
    }
  }
  constexpr std::array<std::string_view, 4> kRefusals{"error", "failed", "rejected", "invalid"};
  const std::int64_t status = row["status"].as_integer();
  return (status >= 400 && status < 600) || holds(kRefusals, row["status"].as_string()) ||
         row["error"].is_object() || !row["error"].as_string().empty() ||
         !row["errors"].items().empty();
}

bool disagree_on_a_record(const Value& before, const Value& after, const Exchange& exchange) {
  const std::span<const Value> old = before.items();
  const std::span<const Value> now = after.items();
  const Value& request = exchange.request.json;
  const auto has_as_many = [&](const Value& list) { return list.items().size() == old.size(); };
  return !old.empty() && old.size() == now.size() && !asks_for_page(exchange) &&
         !std::equal(old.begin(), old.end(), now.begin(),
                     [](const Value& left, const Value& right) {
                       return is_refused_row(left) == is_refused_row(right);
                     }) &&
         (has_as_many(request) ||
          any_of(request.members(), [&](const Member& each) { return has_as_many(each.value); }));
}

std::optional<Difference> compare_row_outcomes(const Value& before, const Value& after,
                                               const BodyPath& path, const Answers& answers) {
  const bool is_refused = is_refused_row(after);
  if (is_refused_row(before) == is_refused) {
    return std::nullopt;
  }
  const std::string_view code = code_of(is_refused ? after : before);
  const std::string refusal(trim("a refused row " + std::string(code)));
  if (is_refused) {
    return difference_at(path, kNowRefused, Effect::kNarrowing, Level::kMajor, "an accepted row",
                         refusal);
  }
  const bool was_denied = denies_access(code) || code == "401" || code == "403" ||
                          (answers.history != nullptr &&
                           answers.history->exposure_of_reference(answers.before, before));
  return difference_at(path, was_denied ? kAccessOpened : kNowAccepted, Effect::kWidening,
                       was_denied ? Level::kMajor : Level::kMinor, refusal, "an accepted row");
}

}  // namespace semproof::traffic
