#include "gates/traffic/comparison/bodies.h"

#include <array>
#include <unordered_map>

#include "gates/traffic/comparison/rows.h"
#include "gates/traffic/comparison/rules.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/pointer.h"
#include "validator/document/writer.h"

namespace semproof::traffic {
namespace {

using Members = std::vector<const Member*>;

/// With more fields than this coming or going in one object, none is taken for a move.
constexpr std::size_t kMaxMoveCandidates = 100;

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

/// A field, as a walk through the old body reaches it.
struct Path {
  std::string pointer;
  std::string_view name;
  bool in_error = false;
  bool sums_up_batch = false;  ///< It is a batch, or one of a batch's own fields.

  [[nodiscard]] Path into(std::string_view key) const {
    return {append_pointer(pointer, key), key, in_error || key == "error" || key == "errors",
            sums_up_batch && key == "success"};
  }
};

class BodyComparison {
 public:
  BodyComparison(const std::vector<std::string>& keys, Noise& noise, const Exchange& before,
                 const Exchange& after)
      : keys_(keys),
        noise_(noise),
        target_(before.path() == after.path() ? before.path() : ""),
        requests_{&before.request.json, &after.request.json} {}

  std::vector<Difference> run(const Value& before, const Value& after, bool is_refusal) {
    compare(before, after, {"", "the body", is_refusal});
    return std::move(found_);
  }

 private:
  void report(const Rule& rule, Effect effect, Level level, const Path& path, std::string before,
              std::string after) {
    found_.push_back({&rule, effect, level, path.pointer, std::string(path.name), std::move(before),
                      std::move(after)});
  }

  void compare(const Value& before, const Value& after, const Path& path) {
    if (before.kind() != after.kind()) {
      // Clients that have only met null cannot have relied on a type.
      before.is_null()
          ? report(kAnswerValue, Effect::kSemantic, Level::kMinor, path, "null",
                   abbreviate(after, 40))
          : report(kFieldRetyped, Effect::kNarrowing, Level::kMajor, path,
                   std::string(to_string(before.kind())), std::string(to_string(after.kind())));
    } else if (is_batch(before) && is_batch(after)) {
      compare_batches(before, after, path);
    } else if (before.is_object()) {
      compare_members(members_of(before), members_of(after), path);
    } else if (before.is_array()) {
      compare_items(before.items(), after.items(), path);
    } else if (before != after || before.is_string()) {
      compare_scalars(before, after, path);
    }
  }

  /// What both requests spell out is the client's choice, and no noise.
  [[nodiscard]] bool was_asked_for(const Value& before, const Value& after,
                                   const Path& path) const {
    const std::string text(before.is_number() ? before.number_text() : before.as_string());
    return before != after && ((path.name == "id" && target_.ends_with("/" + text)) ||
                               all_of(requests_, [&](const Value* request) {
                                 return (*request)[path.name] == before;
                               }));
  }

  void compare_scalars(const Value& before, const Value& after, const Path& path) {
    if (!was_asked_for(before, after, path) && noise_.same(path.name, before, after)) {
      return;
    }
    if (path.name == "success" && before.is_boolean() && !path.sums_up_batch) {
      after.as_boolean() ? report(kNowAccepted, Effect::kWidening, Level::kMinor, path,
                                  "a refused part", "an accepted part")
                         : report(kNowRefused, Effect::kNarrowing, Level::kMajor, path,
                                  "an accepted part", "a refused part");
      return;
    }
    constexpr std::array<std::string_view, 7> kProse{"error", "errors", "detail",     "title",
                                                     "hint",  "reason", "description"};
    const std::string lower = to_lower_ascii(path.name);
    const bool is_prose = before.is_string() && (lower.ends_with("message") || lower == "msg" ||
                                                 (path.in_error && holds(kProse, lower)));
    const bool is_code =
        path.in_error &&
        (lower == "code" || lower.ends_with("errorcode") || lower.ends_with("error_code") ||
         path.pointer == "/type" || (lower.ends_with("code") && contains(path.pointer, "*")));
    if (is_code) {
      report(kRefusalChanged, Effect::kNarrowing, Level::kMajor, path, abbreviate(before, 40),
             abbreviate(after, 40));
    } else {
      report(is_prose ? kMessageReworded : kAnswerValue,
             is_prose ? Effect::kCosmetic : Effect::kSemantic,
             is_prose ? Level::kPatch : Level::kMinor, path, abbreviate(before, 60),
             abbreviate(after, 60));
    }
  }

  void compare_items(std::span<const Value> before, std::span<const Value> after,
                     const Path& path) {
    const Path inner{path.pointer + "/*", path.name, path.in_error};
    const auto is_outcome = [](const Value& row) {
      return row["success"].is_boolean() && row.find("id") == nullptr;
    };
    if (before.size() == after.size() && all_of(before, is_outcome) && all_of(after, is_outcome)) {
      for (std::size_t index = 0; index < before.size(); ++index) {
        compare(before[index], after[index], inner);
      }
      return;
    }
    const auto matches = match_rows(before, after, keys_, noise_);
    for (const auto& [old, now] : matches) {
      compare(before[old], after[now], inner);
    }
    if (matches.size() != before.size() || matches.size() != after.size()) {
      report(kAnswerValue, Effect::kSemantic, Level::kMinor, path, counted(before.size(), "item"),
             counted(after.size(), "item") + ", " + std::to_string(matches.size()) +
                 " of them as before");
    } else if (!std::is_sorted(matches.begin(), matches.end(),
                               [](auto left, auto right) { return left.second < right.second; })) {
      report(kAnswerValue, Effect::kSemantic, Level::kMinor, path, "one order", "another");
    }
  }

  /// Rows answer the request's records, so they pair by position.
  void compare_batches(const Value& before, const Value& after, const Path& path) {
    const std::span<const Value> old_rows = before["results"].items();
    const std::span<const Value> new_rows = after["results"].items();
    const Path rows{path.pointer + "/results/*", "results"};
    bool outcome_changed = false;
    for (std::size_t index = 0; index < std::min(old_rows.size(), new_rows.size()); ++index) {
      const bool accepted = new_rows[index]["success"].as_boolean();
      if (old_rows[index]["success"].as_boolean() == accepted) {
        compare(old_rows[index], new_rows[index], {rows.pointer, rows.name, !accepted});
        continue;
      }
      outcome_changed = true;
      const std::span<const Value> errors =
          (accepted ? old_rows : new_rows)[index]["errors"].items();
      const std::string refusal =
          "a refused row " + std::string(errors.empty() ? "" : errors[0]["code"].as_string());
      accepted ? report(kNowAccepted, Effect::kWidening, Level::kMinor, rows,
                        std::string(trim(refusal)), "an accepted row")
               : report(kNowRefused, Effect::kNarrowing, Level::kMajor, rows, "an accepted row",
                        std::string(trim(refusal)));
    }
    if (old_rows.size() != new_rows.size()) {
      report(kAnswerValue, Effect::kSemantic, Level::kMinor, path.into("results"),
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
    compare_members(rest(before), rest(after), {path.pointer, path.name, path.in_error, true});
  }

  void report_move(const std::string& from, const std::string& to, const Path& path) {
    report(kFieldMoved, Effect::kNarrowing, Level::kMajor, path, from, to);
    found_.back().what = from + " to " + to;
  }

  /// Takes what moved out of the two lists, and compares inside it.
  void compare_moves(const Members& before, Members& gone, Members& added, const Path& path) {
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
        report_move(ticked(old->key), ticked(moved->key), path.into(old->key));
        if (old->value.kind() == moved->value.kind()) {
          compare(old->value, moved->value, path.into(moved->key));
        }
        std::erase(gone, old);
        std::erase(added, moved);
      }
    }
    if (const auto* wrapper = gone.size() < 2 ? nullptr : first_of(added, [&](const Member* m) {
          return mostly_in(gone, m->value);
        })) {
      const Member* holder = *wrapper;
      report_move("the fields around it", ticked(holder->key), path.into(holder->key));
      compare_members(std::exchange(gone, {}), members_of(holder->value), path.into(holder->key));
      std::erase(added, holder);
    } else if (const auto* husk = added.size() < 2 ? nullptr : first_of(gone, [&](const Member* m) {
                 return mostly_in(added, m->value);
               })) {
      const Member* holder = *husk;
      report_move(ticked(holder->key), "the object around it", path.into(holder->key));
      compare_members(members_of(holder->value), std::exchange(added, {}), path);
      std::erase(gone, holder);
    }
  }

  void compare_members(const Members& before, const Members& after, const Path& path) {
    // Keys may be identifiers, as in a map of records.
    std::unordered_map<std::string_view, const Member*> unmatched;
    for (const Member* member : after) {
      unmatched.emplace(member->key, member);
    }
    Members gone;
    for (const Member* old : before) {
      const auto now = unmatched.extract(old->key);
      now ? compare(old->value, now.mapped()->value, path.into(old->key)) : gone.push_back(old);
    }
    Members added = after;
    std::erase_if(added, [&](const Member* member) { return !unmatched.contains(member->key); });
    if (gone.size() <= kMaxMoveCandidates && added.size() <= kMaxMoveCandidates) {
      std::erase_if(gone, [&](const Member* old) {
        const auto now = std::find_if(added.begin(), added.end(), [&](const Member* m) {
          return noise_.same_text(old->key, m->key);
        });
        if (now == added.end()) {
          return false;
        }
        compare(old->value, (*now)->value, path.into("*"));
        added.erase(now);
        return true;
      });
      compare_moves(before, gone, added, path);
    }
    for (const Member* old : gone) {
      report(kFieldRemoved, Effect::kNarrowing, Level::kMajor, path.into(old->key),
             abbreviate(old->value, 40), "no such field");
    }
    for (const Member* now : added) {
      report(kFieldAdded, Effect::kWidening, Level::kMinor, path.into(now->key), "no such field",
             abbreviate(now->value, 40));
    }
  }

  const std::vector<std::string>& keys_;
  Noise& noise_;
  std::string_view target_;  ///< The path, if both requests have the same.
  std::array<const Value*, 2> requests_;
  std::vector<Difference> found_;
};

}  // namespace

std::vector<Difference> compare_bodies(const Exchange& before, const Exchange& after,
                                       const std::vector<std::string>& keys, Noise& noise) {
  return BodyComparison(keys, noise, before, after)
      .run(before.response.json, after.response.json, is_refusal(before));
}

}  // namespace semproof::traffic
