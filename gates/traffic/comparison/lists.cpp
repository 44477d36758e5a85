#include "gates/traffic/comparison/lists.h"

#include <fmt/core.h>

#include <array>

#include "gates/traffic/comparison/rules.h"
#include "ledgers/traffic/things.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/number.h"
#include "validator/document/writer.h"

namespace semproof::traffic {
namespace {

using Picked = std::vector<const Row*>;

constexpr std::size_t kShownRows = 4;

std::string letters_of(std::string_view name) {
  std::string letters = to_lower_ascii(name);
  std::erase(letters, '_');
  return letters;
}

/// What a request says about order, such as `sort=-name`; empty if nothing.
std::string sorting_of(const Exchange& exchange) {
  const auto is_about_order = [](std::string_view name) {
    const std::string lower = letters_of(name);
    return contains(lower, "sort") || lower.ends_with("order") || lower.ends_with("orderby") ||
           lower == "ordering" || lower == "dir" || lower == "direction";
  };
  std::string sorting;
  for (const auto& [name, value] : query_of(exchange.target)) {
    sorting += is_about_order(name) ? " " + value : "";
  }
  for (const Member& member : exchange.request.json.members()) {
    sorting += is_about_order(member.key) ? " " + to_json(member.value) : "";
  }
  return letters_of(sorting);
}

/// 1 if the rows rise by this member and -1 if they fall. 0 if they do neither, or are all equal.
int direction_of(const Picked& rows, std::string_view key) {
  int direction = 0;
  for (std::size_t at = 1; at < rows.size(); ++at) {
    const Value& left = (*rows[at - 1]->value)[key];
    const Value& right = (*rows[at]->value)[key];
    const int order = left.is_number() && right.is_number()
                          ? Number::compare(right.as_number(), left.as_number())
                          : scalar_text(right).compare(scalar_text(left));
    if (order == 0) {
      continue;
    }
    const int step = order > 0 ? 1 : -1;
    if (direction == -step) {
      return 0;
    }
    direction = step;
  }
  return direction;
}

Picked all_rows(const Rows& rows) {
  return mapped(rows, [](const Row& row) { return &row; });
}

bool is_in_order(const std::vector<Match>& matches) {
  std::size_t next = 0;
  for (const Match& match : matches) {
    if (!match.by_position && match.after < next) {
      return false;
    }
    next = match.by_position ? next : match.after;
  }
  return true;
}

class ListComparison {
 public:
  ListComparison(const Lists& lists, const Answers& answers, const Difference& at)
      : lists_(lists), answers_(answers), at_(at) {
    std::vector<bool> kept(lists.before.size());
    std::vector<bool> known(lists.after.size());
    for (const Match& match : lists.matches) {
      kept[match.before] = known[match.after] = true;
    }
    for (std::size_t index = 0; index < kept.size(); ++index) {
      if (!kept[index]) {
        gone_.push_back(&lists.before[index]);
      }
    }
    for (std::size_t index = 0; index < known.size(); ++index) {
      if (!known[index]) {
        added_.push_back(&lists.after[index]);
      }
    }
  }

  std::vector<Difference> run() {
    if (!gone_.empty() || !added_.empty()) {
      compare_rows();
    }
    if (lists_.is_ordered && gone_.empty()) {
      compare_order();
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::string labels(const Picked& rows) const {
    std::vector<std::string> shown;
    for (std::size_t at = 0; at < std::min(rows.size(), kShownRows); ++at) {
      shown.push_back(label_of(*rows[at], answers_.keys));
    }
    return join(shown, ", ") + (rows.size() > kShownRows ? ", …" : "");
  }

  /// The member by which the request asked the rows to be sorted, if they were and no longer are.
  [[nodiscard]] std::string_view lost_sort_key(const std::string& sorting) const {
    if (sorting.empty() || lists_.before.empty()) {
      return "";
    }
    for (const Member& member : lists_.before.front().value->members()) {
      const int old = contains(sorting, letters_of(member.key)) && !is_identifier_name(member.key)
                          ? direction_of(all_rows(lists_.before), member.key)
                          : 0;
      if (old != 0 && direction_of(all_rows(lists_.after), member.key) != old) {
        return member.key;
      }
    }
    return "";
  }

  /// One unsorted answer shows that a route's order means nothing, and neither does that of rows
  /// which tie. It says nothing against an order that was asked for.
  [[nodiscard]] Topic order_topic() const {
    const std::string sorting = sorting_of(answers_.before);
    return {Topic::Kind::kOrder, at_.pointer + (lost_sort_key(sorting).empty() ? "" : sorting)};
  }

  [[nodiscard]] bool has_diverged(const Row& row) const {
    return answers_.history != nullptr && answers_.history->has_diverged(row.thing);
  }

  /// The member that names the one tenant to which all the known rows belong, or null.
  [[nodiscard]] const Member* common_tenant() const {
    constexpr std::array<std::string_view, 6> kNames{"tenant",       "org",       "organization",
                                                     "organisation", "workspace", "realm"};
    if (lists_.matches.empty() || !gone_.empty() || answers_.history->has_diverged()) {
      return nullptr;
    }
    for (const Member& member : lists_.after[lists_.matches.front().after].value->members()) {
      std::string name = letters_of(member.key);
      name.resize(name.size() - (name.ends_with("id") ? 2 : 0));
      if (holds(kNames, name) && !scalar_text(member.value).empty()) {
        const bool is_common = all_of(lists_.matches, [&](const Match& match) {
          return (*lists_.after[match.after].value)[member.key] == member.value;
        });
        return is_common ? &member : nullptr;
      }
    }
    return nullptr;
  }

  Difference& report(const Rule& rule, Effect effect, std::string before, std::string after) {
    Difference& difference = found_.emplace_back(at_);
    difference.rule = &rule;
    difference.effect = effect;
    difference.level = &rule == &kAnswerValue ? Level::kMinor : Level::kMajor;
    difference.before = std::move(before);
    difference.after = std::move(after);
    return difference;
  }

  Difference& report_rows(const Rule& rule, Effect effect, std::string_view word,
                          const Picked& rows) {
    const bool is_as_long = lists_.before.size() == lists_.after.size();
    Difference& difference =
        report(rule, effect, counted(lists_.before.size(), "item"),
               fmt::format("{}, {} {}", counted(lists_.after.size(), "item"), word, labels(rows)));
    difference.topics.insert(difference.topics.begin(),
                             is_as_long ? order_topic() : Topic{Topic::Kind::kLength, at_.pointer});
    return difference;
  }

  /// Reports the new rows that the old build kept out of sight, and says whether there are any.
  bool report_exposed() {
    if (answers_.history == nullptr || !lists_.is_data) {
      return false;
    }
    std::optional<History::Exposure> first;
    Picked exposed;
    const Member* tenant = common_tenant();
    for (const Row* row : added_) {
      std::optional<History::Exposure> exposure =
          row->thing.empty() ? std::nullopt : answers_.history->exposure_of_row(*row);
      if (!exposure && tenant != nullptr && !(*row->value)[tenant->key].is_null() &&
          (*row->value)[tenant->key] != tenant->value) {
        exposure = {&kAccessOpened, "it has another " + ticked(tenant->key)};
      }
      if (exposure && (!first || first->rule == exposure->rule)) {
        first = std::move(exposure);
        exposed.push_back(row);
      }
    }
    if (first) {
      report_rows(*first->rule, Effect::kWidening, "with", exposed).reason = first->reason;
    }
    return first.has_value();
  }

  void compare_rows() {
    if (report_exposed() && lists_.after.size() >= lists_.before.size()) {
      return;
    }
    // A row that only one build made pushes another off the page.
    const bool is_displaced = answers_.history != nullptr && answers_.history->has_diverged() &&
                              lists_.before.size() <= lists_.after.size();
    Picked lost = gone_;
    std::erase_if(lost, [&](const Row* row) { return is_displaced || has_diverged(*row); });
    if (!lost.empty() && lists_.is_data) {
      report_rows(kRowsGone, Effect::kNarrowing, "without", lost).without_repeat =
          WithoutRepeat::kAnotherValue;
    } else {
      report_rows(kAnswerValue, Effect::kSemantic, gone_.empty() ? "with" : "without",
                  gone_.empty() ? added_ : gone_);
    }
  }

  /// Rows that both builds sort by their random ids are in no order that a client could rely on.
  [[nodiscard]] bool follows_random_ids() const {
    const Match& first = lists_.matches.front();
    const Member* id = id_member(*lists_.before[first.before].value, "");
    if (id == nullptr || !id->value.is_string() ||
        (*lists_.after[first.after].value)[id->key] == id->value) {
      return false;
    }
    const int direction = direction_of(all_rows(lists_.before), id->key);
    return direction != 0 && direction == direction_of(all_rows(lists_.after), id->key);
  }

  void compare_order() {
    std::vector<Match> steady = lists_.matches;
    std::erase_if(steady, [&](const Match& match) { return match.by_position; });
    if (is_in_order(steady)) {
      return;
    }
    if (follows_random_ids()) {
      answers_.noise.count("order of random ids");
      return;
    }
    const auto old_row = [&](const Match& match) { return &lists_.before[match.before]; };
    Picked old = mapped(steady, old_row);
    std::sort(steady.begin(), steady.end(),
              [](const Match& left, const Match& right) { return left.after < right.after; });
    Picked now = mapped(steady, old_row);
    const bool is_reversed = std::equal(old.begin(), old.end(), now.rbegin());
    // The order is shown from the first row that moved.
    const auto same = std::mismatch(old.begin(), old.end(), now.begin()).first - old.begin();
    old.erase(old.begin(), old.begin() + same);
    now.erase(now.begin(), now.begin() + same);
    std::erase_if(steady, [&](const Match& match) { return has_diverged(*old_row(match)); });
    const bool breaks =
        lists_.is_data &&
        !std::is_sorted(steady.begin(), steady.end(), [](const Match& left, const Match& right) {
          return left.before < right.before;
        });
    const std::string_view start = same > 0 ? "…, " : "";
    Difference& difference = report(
        breaks ? kRowsReordered : kAnswerValue, breaks ? Effect::kNarrowing : Effect::kSemantic,
        fmt::format("the order {}{}", start, labels(old)), fmt::format("{}{}", start, labels(now)));
    difference.reason = is_reversed && old.size() > 2 ? "it is reversed" : "";
    difference.topics.insert(difference.topics.begin(), order_topic());
    difference.without_repeat = WithoutRepeat::kAnotherValue;
  }

  const Lists& lists_;
  const Answers& answers_;
  const Difference& at_;
  Picked gone_;
  Picked added_;
  std::vector<Difference> found_;
};

}  // namespace

bool have_same_rows(const Lists& lists) {
  return lists.matches.size() == lists.before.size() &&
         lists.matches.size() == lists.after.size() &&
         (!lists.is_ordered || is_in_order(lists.matches));
}

std::vector<Difference> compare_lists(const Lists& lists, const Answers& answers,
                                      const Difference& at) {
  return ListComparison(lists, answers, at).run();
}

}  // namespace semproof::traffic
