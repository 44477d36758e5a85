// Walks two outlines side by side. The comparer sees each schema without its code, which is sound
// only where the code is the same on both sides, and where no other alternative hides behind it:
// `string().refine(f)` is "any string" in JSON Schema, and so covers a `string().max(5)` beside it.

#include "gates/contracts/zod/code_changes.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "validator/base/sequence.h"

namespace semproof::contracts::zod {
namespace {

using Branches = std::vector<const Branch*>;

bool holds_code(const Survey& survey, const Branch& start) {
  std::set<std::size_t> seen;
  for (Branches waiting{&start}; !waiting.empty();) {
    const Branch& branch = *waiting.back();
    waiting.pop_back();
    if (!branch.code.empty()) {
      return true;
    }
    for (const auto& [step, part] : branch.parts) {
      if (seen.insert(part).second) {
        append(waiting, mapped(survey.outlines[part], [](const Branch& each) { return &each; }));
      }
    }
  }
  return false;
}

/// Whether one value could match both.
bool may_overlap(const Branch& one, const Branch& other) {
  const auto key_of = [](const Branch& branch) {
    return branch.tag.substr(0, branch.tag.find('='));
  };
  const bool is_told_apart = one.tag != other.tag && key_of(one) == key_of(other);
  return one.type == "any" || other.type == "any" || (one.type == other.type && !is_told_apart);
}

/// What is in `code` more often than in `other`.
std::vector<Code> code_only_in(std::vector<Code> code, const std::vector<Code>& other) {
  for (const Code& each : other) {
    const auto same = std::find_if(code.begin(), code.end(), [&](const Code& candidate) {
      return candidate.digest == each.digest;
    });
    if (same != code.end()) {
      code.erase(same);
    }
  }
  return code;
}

/// Refinements commute. What rewrites a value does not, with them or with its like.
bool is_reordered(const std::vector<Code>& before, const std::vector<Code>& after) {
  const auto digest = [](const Code& code) { return code.digest; };
  return !all_of(before, [](const Code& code) { return code.only_refuses; }) &&
         mapped(before, digest) != mapped(after, digest);
}

/// Takes the pairs that `matches` accepts out of the two lists.
template <typename Matches>
std::vector<std::pair<const Branch*, const Branch*>> take_pairs(Branches& before, Branches& after,
                                                                Matches matches) {
  std::vector<std::pair<const Branch*, const Branch*>> pairs;
  for (const Branch*& was : before) {
    const auto is = std::find_if(after.begin(), after.end(),
                                 [&](const Branch* each) { return matches(*was, *each); });
    if (is != after.end()) {
      pairs.emplace_back(std::exchange(was, nullptr), *is);
      after.erase(is);
    }
  }
  std::erase(before, nullptr);
  return pairs;
}

class Walk {
 public:
  Walk(const Survey& before, const Survey& after) : before_(before), after_(after) {}

  std::vector<CodeChange> run(std::size_t old_outline, std::size_t new_outline) && {
    // Breadth first, so that a shared part is reported under its shortest path.
    for (visit(old_outline, new_outline, ""); !waiting_.empty(); waiting_.pop_front()) {
      const Place& place = waiting_.front();
      compare_outlines(before_.outlines[place.before], after_.outlines[place.after], place.path);
    }
    return std::move(changes_);
  }

 private:
  struct Place {
    std::size_t before;
    std::size_t after;
    std::string path;
  };

  void visit(std::size_t before, std::size_t after, std::string path) {
    if (visited_.emplace(before, after).second) {
      waiting_.push_back({before, after, std::move(path)});
    }
  }

  void add(CodeChange change) {
    // The code of a union is in each of its branches.
    if (reported_.emplace(change.path, change.identity).second) {
      changes_.push_back(std::move(change));
    }
  }

  void compare_outlines(const Outline& old_outline, const Outline& new_outline,
                        const std::string& path) {
    const auto address = [](const Branch& branch) { return &branch; };
    Branches before = mapped(old_outline, address);
    Branches after = mapped(new_outline, address);
    take_pairs(before, after,
               [](const Branch& was, const Branch& is) { return was.digest == is.digest; });
    auto pairs = take_pairs(before, after, [](const Branch& was, const Branch& is) {
      return was.type == is.type && was.tag == is.tag;
    });
    append(pairs, take_pairs(before, after, may_overlap));

    for (const auto& [was, is] : pairs) {
      compare_code(*was, *is, path);
      compare_parts(*was, *is, path);
      look_for_cover(*is, new_outline, after_, path, Reach::kEither);
    }
    for (const Branch* gone : before) {
      report_lone(*gone, before_, new_outline, path, Reach::kNarrows);
      look_for_cover(*gone, new_outline, after_, path, Reach::kNarrows);
    }
    for (const Branch* added : after) {
      report_lone(*added, after_, old_outline, path, Reach::kWidens);
      look_for_cover(*added, old_outline, before_, path, Reach::kWidens);
    }
  }

  /// An alternative that comes or goes shows in JSON Schema, unless another has the same shape.
  void report_lone(const Branch& branch, const Survey& survey, const Outline& others,
                   const std::string& path, Reach reach) {
    if (any_of(others, [&](const Branch& other) { return may_overlap(branch, other); }) &&
        holds_code(survey, branch)) {
      add({path,
           reach == Reach::kNarrows ? "an alternative with code in it was removed"
                                    : "an alternative with code in it was added",
           reach, branch.digest});
    }
  }

  void look_for_cover(const Branch& changed, const Outline& others, const Survey& survey,
                      const std::string& path, Reach reach) {
    if (any_of(others, [&](const Branch& other) {
          return &other != &changed && may_overlap(changed, other) && holds_code(survey, other);
        })) {
      add({path,
           "an alternative changed beside one whose code may or may not allow the same values",
           reach, "beside " + changed.digest, true});
    }
  }

  void compare_code(const Branch& was, const Branch& is, const std::string& path) {
    std::vector<Code> code = code_only_in(was.code, is.code);
    const std::size_t removed = code.size();
    append(code, code_only_in(is.code, was.code));
    if (code.empty()) {
      if (is_reordered(was.code, is.code)) {
        add({path, "the order of the code changed", Reach::kEither, "order " + is.digest});
      }
      return;
    }
    const bool only_refuses = all_of(code, [](const Code& each) { return each.only_refuses; });
    CodeChange change{path, "the " + code.back().what + " changed"};
    if (removed == 0) {
      change.text = "the " + code.back().what + " is new";
      change.reach = only_refuses ? Reach::kNarrows : Reach::kEither;
    } else if (removed == code.size()) {
      change.text = "the " + code.back().what + " was removed";
      change.reach = only_refuses ? Reach::kWidens : Reach::kEither;
    }
    change.identity = change.text;
    for (const Code& each : code) {
      change.identity += " " + each.digest;
    }
    add(std::move(change));
  }

  /// The part of `branch` that judges what stands at `step`.
  static std::optional<std::size_t> part_at(const Branch& branch, const std::string& step) {
    const bool is_item = step.size() > 2 && step[0] == '[' && step[1] >= '0' && step[1] <= '9';
    const char* general = step.starts_with('.') ? "[*]" : (is_item ? "[]" : "");
    for (const std::string& each : {step, std::string(general)}) {
      if (const auto part = branch.parts.find(each); part != branch.parts.end()) {
        return part->second;
      }
    }
    return std::nullopt;
  }

  void compare_parts(const Branch& was, const Branch& is, const std::string& path) {
    std::set<std::string> steps;
    for (const Branch* branch : {&was, &is}) {
      for (const auto& [step, part] : branch->parts) {
        steps.insert(step);
      }
    }
    for (const std::string& step : steps) {
      const std::optional<std::size_t> before = part_at(was, step);
      const std::optional<std::size_t> after = part_at(is, step);
      if (before && after) {
        visit(*before, *after, step.starts_with('(') ? path : path + step);
        continue;
      }
      // A property that comes or goes is the comparer's to report, whatever is in it.
      const Survey& survey = before ? before_ : after_;
      const Outline& lone = survey.outlines[before ? *before : *after];
      if ((!step.starts_with('.') || was.type != is.type) &&
          any_of(lone, [&](const Branch& branch) { return holds_code(survey, branch); })) {
        add({path, before ? "a part with code in it was removed" : "a part with code in it is new",
             before ? Reach::kWidens : Reach::kNarrows, lone.front().digest});
      }
    }
  }

  const Survey& before_;
  const Survey& after_;
  std::deque<Place> waiting_;
  std::set<std::pair<std::size_t, std::size_t>> visited_;
  std::set<std::pair<std::string, std::string>> reported_;
  std::vector<CodeChange> changes_;
};

}  // namespace

std::vector<CodeChange> code_changes(const Survey& before, std::size_t old_outline,
                                     const Survey& after, std::size_t new_outline) {
  return Walk(before, after).run(old_outline, new_outline);
}

}  // namespace semproof::contracts::zod
