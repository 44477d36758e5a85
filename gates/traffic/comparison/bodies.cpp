#include "gates/traffic/comparison/bodies.h"

#include <fmt/core.h>

#include <unordered_map>

#include "gates/traffic/comparison/batches.h"
#include "gates/traffic/comparison/entries.h"
#include "gates/traffic/comparison/lists.h"
#include "gates/traffic/comparison/rules.h"
#include "gates/traffic/comparison/scalars.h"
#include "ledgers/traffic/things.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::traffic {
namespace {

/// With more fields than this coming or going in one object, none is taken for a move.
constexpr std::size_t kMaxMoveCandidates = 100;
constexpr std::size_t kShownWidth = 40;

Members members_of(const Value& object) {
  return mapped(object.members(), [](const Member& member) { return &member; });
}

/// Whether most of the members are in the object too.
bool mostly_in(const Members& members, const Value& object) {
  const std::size_t found =
      count_of(members, [&](const Member* member) { return object.find(member->key) != nullptr; });
  return found > 0 && found * 2 >= members.size();
}

/// Whether several of its neighbours have its shape. Such entries come and go, and do not move.
bool is_map_entry(const Member& member, const Members& neighbours) {
  const Members shape = members_of(member.value);
  return count_of(neighbours, [&](const Member* other) { return mostly_in(shape, other->value); }) >
         2;
}

std::string with_kind(const Value& value) {
  return value.is_null()
             ? "null"
             : fmt::format("{} {}", to_string(value.kind()), abbreviate(value, kShownWidth));
}

class BodyComparison {
 public:
  explicit BodyComparison(const Answers& answers) : answers_(answers) {}

  std::vector<Difference> run(const Value& before, const Value& after) {
    const Exchange& old = answers_.before;
    // Beside GraphQL's `errors`, `data` is still data.
    compare(before, after,
            {.collection = collection_of(old.path(), answers_.noise.identifiers(true)),
             .in_error = is_refusal(old) && (old.status >= 400 || !is_graphql(old))});
    return std::move(found_);
  }

 private:
  Difference& report(const Rule& rule, Effect effect, Level level, const BodyPath& path,
                     std::string before, std::string after) {
    return found_.emplace_back(
        difference_at(path, rule, effect, level, std::move(before), std::move(after)));
  }

  void compare(const Value& before, const Value& after, const BodyPath& path) {
    if (before.kind() != after.kind()) {
      compare_kinds(before, after, path);
    } else if (before.is_object()) {
      compare_objects(before, after, path);
    } else if (before.is_array()) {
      compare_items(before, after, path);
    } else if (before != after) {
      if (std::optional<Difference> found = compare_scalars(before, after, path, answers_)) {
        found_.push_back(*std::move(found));
      }
    }
  }

  void compare_kinds(const Value& before, const Value& after, const BodyPath& path) {
    // Clients that have only met null cannot have relied on a type.
    if (before.is_null()) {
      report_appeared(kAnswerValue, "null", after, path);
    } else {
      report(kFieldRetyped, Effect::kNarrowing, Level::kMajor, path, with_kind(before),
             with_kind(after));
    }
  }

  void compare_objects(const Value& before, const Value& after, BodyPath path) {
    if (is_batch(before) && is_batch(after)) {
      if (!asks_for_page(answers_.before)) {
        compare_batches(before, after, path);
        return;
      }
      path.in_page = true;
    }
    const std::string thing = path.in_error ? "" : thing_name(before, path.collection);
    if (!thing.empty() && path.pairing == Pairing::kSure && (!path.in_thing || is_row(path))) {
      answers_.noise.pair_things(thing, thing_name(after, path.collection));
    }
    path.in_thing = path.in_thing || !thing.empty();
    path.thing = thing;
    const std::span<const Member> old = before.members();
    const std::span<const Member> now = after.members();
    // Most objects have the same keys in the same order, and need no look-up.
    if (std::equal(old.begin(), old.end(), now.begin(), now.end(),
                   [](const Member& left, const Member& right) { return left.key == right.key; })) {
      for (std::size_t at = 0; at < old.size(); ++at) {
        compare(old[at].value, now[at].value, path.member(old[at].key));
      }
    } else {
      compare_members(members_of(before), members_of(after), path);
    }
  }

  static bool is_row(const BodyPath& path) { return path.step != BodyPath::Step::kMember; }

  void compare_row(const Value& before, const Value& after, const Match& match, BodyPath path) {
    if (match.pairing == Pairing::kGuessed) {
      path.pairing = Pairing::kGuessed;
      path.starts_guess = true;
    }
    compare(before, after, path);
  }

  /// Lists without a row in common still show whether rows have kept their shape.
  void compare_shapes(const Rows& before, const Rows& after, const BodyPath& path) {
    const std::size_t known = found_.size();
    compare_row(*before.front().value, *after.front().value, {0, 0, Pairing::kGuessed},
                path.item(0));
    const auto some_row_has = [](const Rows& rows, const std::string& key) {
      return any_of(rows, [&](const Row& row) { return row.value->find(key) != nullptr; });
    };
    const auto is_of_these_rows = [&](const Difference& each) {
      if (each.rule == &kFieldRemoved) {
        return some_row_has(after, each.what) || before.size() == 1;
      }
      return each.rule == &kFieldRetyped ? each.after == "null" : each.rule != &kFieldMoved;
    };
    found_.erase(std::remove_if(found_.begin() + static_cast<std::ptrdiff_t>(known), found_.end(),
                                is_of_these_rows),
                 found_.end());
  }

  void compare_items(const Value& before, const Value& after, const BodyPath& path) {
    const std::span<const Value> old = before.items();
    const std::span<const Value> now = after.items();
    const auto is_outcome = [](const Value& row) {
      return row["success"].is_boolean() && row.find("id") == nullptr;
    };
    if (old.size() == now.size() && !path.in_page && all_of(old, is_outcome) &&
        all_of(now, is_outcome)) {
      for (std::size_t index = 0; index < old.size(); ++index) {
        compare(old[index], now[index], path.item(index));
      }
      return;
    }
    if (!path.in_error && disagree_on_a_record(before, after, answers_.before)) {
      compare_records(old, now, path);
      return;
    }
    if (path.name == "errors" && now.size() > old.size() && is_graphql(answers_.before)) {
      report(kNowRefused, Effect::kNarrowing, Level::kMajor, path, counted(old.size(), "error"),
             counted(now.size(), "error"));
      return;
    }
    const Rows old_rows = rows_of(before, path.collection);
    const Rows new_rows = rows_of(after, path.collection);
    std::vector<Match> matches = match_rows(old_rows, new_rows, answers_.keys, answers_.noise);
    drop_replacements(old_rows, new_rows, answers_.keys, matches);
    for (const Match& match : matches) {
      compare_row(old[match.before], now[match.after], match, path.item(match.before));
    }
    if (matches.empty() && !old.empty() && !now.empty()) {
      compare_shapes(old_rows, new_rows, path);
    }
    if (const Lists lists{old_rows, new_rows, matches, true, !path.in_error};
        !have_same_rows(lists)) {
      append(found_, compare_lists(lists, answers_, path.here()));
    }
  }

  void compare_entries(const Entries& entries, const BodyPath& path) {
    for (const Match& match : entries.matches) {
      const Member& old = *entries.before[match.before];
      if (match.pairing == Pairing::kSure && !parse_moment(old.key)) {
        answers_.noise.pair_things(entries.before_rows[match.before].thing,
                                   entries.after_rows[match.after].thing);
      }
      compare_row(old.value, entries.after[match.after]->value, match, path.entry(old.key));
    }
    if (const Lists lists{entries.before_rows, entries.after_rows, entries.matches, false,
                          !path.in_error};
        !have_same_rows(lists)) {
      append(found_, compare_lists(lists, answers_, path.here()));
    }
  }

  /// Rows answer the request's records, so they pair by position. Returns whether the builds
  /// disagree about a record.
  bool compare_records(std::span<const Value> before, std::span<const Value> after,
                       const BodyPath& path) {
    bool disagree = false;
    for (std::size_t index = 0; index < std::min(before.size(), after.size()); ++index) {
      BodyPath row = path.item(index);
      if (std::optional<Difference> outcome =
              compare_row_outcomes(before[index], after[index], row, answers_)) {
        found_.push_back(*std::move(outcome));
        disagree = true;
      } else {
        row.in_error = is_refused_row(before[index]);
        compare(before[index], after[index], row);
      }
    }
    return disagree;
  }

  void compare_batches(const Value& before, const Value& after, BodyPath path) {
    const std::span<const Value> old_rows = before["results"].items();
    const std::span<const Value> new_rows = after["results"].items();
    const BodyPath results = path.member("results");
    const bool outcome_changed = compare_records(old_rows, new_rows, results);
    if (old_rows.size() != new_rows.size()) {
      report(kAnswerValue, Effect::kSemantic, Level::kMinor, results,
             counted(old_rows.size(), "row"), counted(new_rows.size(), "row"));
    }
    const auto rest = [&](const Value& batch) {
      Members members = members_of(batch);
      std::erase_if(members, [&](const Member* member) {
        const bool follows =
            member->key == "success" || member->key == "succeeded" || member->key == "failed";
        return member->key == "results" ||
               (outcome_changed && follows &&
                before[member->key].kind() == after[member->key].kind());
      });
      return members;
    };
    path.sums_up_batch = true;
    compare_members(rest(before), rest(after), path);
  }

  void report_move(const std::string& from, const std::string& to, const BodyPath& path) {
    report(kFieldMoved, Effect::kNarrowing, Level::kMajor, path, from, to).what =
        from + " to " + to;
  }

  /// Takes what moved out of the two lists, and compares inside it.
  void compare_moves(const Members& before, Members& gone, Members& added, const BodyPath& path) {
    for (const Member* old : Members(gone)) {
      if (is_map_entry(*old, before)) {
        continue;
      }
      const auto* now = first_of(added, [old](const Member* other) {
        return (other->key == old->key + "s" && other->value.is_array()) ||
               mostly_in(members_of(old->value), other->value) ||
               (!old->value.items().empty() && !other->value.items().empty() &&
                mostly_in(members_of(old->value.items()[0]), other->value.items()[0]));
      });
      if (const Member* moved = now == nullptr ? nullptr : *now) {
        report_move(ticked(old->key), ticked(moved->key), path.member(old->key));
        if (old->value.kind() == moved->value.kind()) {
          compare(old->value, moved->value, path.member(moved->key));
        }
        std::erase(gone, old);
        std::erase(added, moved);
      }
    }
    if (const auto* wrapper = gone.size() < 2 ? nullptr : first_of(added, [&](const Member* m) {
          return mostly_in(gone, m->value);
        })) {
      const Member* holder = *wrapper;
      report_move("the fields around it", ticked(holder->key), path.member(holder->key));
      compare_members(std::exchange(gone, {}), members_of(holder->value), path.member(holder->key));
      std::erase(added, holder);
    } else if (const auto* husk = added.size() < 2 ? nullptr : first_of(gone, [&](const Member* m) {
                 return mostly_in(added, m->value);
               })) {
      const Member* holder = *husk;
      report_move(ticked(holder->key), "the object around it", path.member(holder->key));
      compare_members(members_of(holder->value), std::exchange(added, {}), path);
      std::erase(gone, holder);
    }
  }

  [[nodiscard]] std::optional<History::Exposure> exposure_of(const Value& value,
                                                             const BodyPath& path) const {
    const History* history = answers_.history;
    if (history == nullptr || path.pairing != Pairing::kSure || value.is_null()) {
      return std::nullopt;
    }
    if (path.in_thing) {
      return path.step == BodyPath::Step::kMember && path.parent != nullptr
                 ? history->exposure_of_field(std::string(path.parent->thing), path.key)
                 : std::nullopt;
    }
    // Some servers answer `{"data": null}` where others answer 404.
    const Row row{&value, thing_name(value, path.collection)};
    return row.thing.empty() ? std::nullopt : history->exposure_of_row(row);
  }

  /// For a value where there was none, which is `usual` unless the old build hid it.
  void report_appeared(const Rule& usual, std::string before, const Value& value,
                       const BodyPath& path) {
    const std::string after = abbreviate(value, kShownWidth);
    if (const std::optional<History::Exposure> exposure = exposure_of(value, path)) {
      report(*exposure->rule, Effect::kWidening, Level::kMajor, path, std::move(before), after)
          .reason = exposure->reason;
    } else {
      report(usual, &usual == &kFieldAdded ? Effect::kWidening : Effect::kSemantic, Level::kMinor,
             path, std::move(before), after);
    }
  }

  void compare_members(Members before, Members after, const BodyPath& path) {
    compare_entries(take_entries(before, after, path.collection, answers_), path);
    std::unordered_map<std::string_view, const Member*> unmatched;
    for (const Member* member : after) {
      unmatched.emplace(member->key, member);
    }
    Members gone;
    for (const Member* old : before) {
      if (const auto now = unmatched.extract(old->key)) {
        compare(old->value, now.mapped()->value, path.member(old->key));
      } else {
        gone.push_back(old);
      }
    }
    Members added = std::move(after);
    std::erase_if(added, [&](const Member* member) { return !unmatched.contains(member->key); });
    if (gone.size() <= kMaxMoveCandidates && added.size() <= kMaxMoveCandidates) {
      compare_moves(before, gone, added, path);
    }
    for (const Member* old : gone) {
      report(kFieldRemoved, Effect::kNarrowing, Level::kMajor, path.member(old->key),
             abbreviate(old->value, kShownWidth), "no such field");
    }
    for (const Member* now : added) {
      report_appeared(kFieldAdded, "no such field", now->value, path.member(now->key));
    }
  }

  const Answers& answers_;
  std::vector<Difference> found_;
};

}  // namespace

std::vector<Difference> compare_bodies(const Value& before, const Value& after,
                                       const Answers& answers) {
  return BodyComparison(answers).run(before, after);
}

}  // namespace semproof::traffic
