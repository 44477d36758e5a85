// Pairs the branches of two unions. A wrong pairing costs clarity, never correctness.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/rules.h"
#include "validator/causes/survey.h"
#include "validator/document/writer.h"
#include "validator/evaluate/outline.h"

namespace semproof::causes {
namespace {

/// With more pairs of changed branches than this, none is tried.
constexpr std::size_t kMaxScoredPairs = 250'000;

struct Branch {
  Shape shape;
  compare::Term set;
  schema::Types types = 0;
  bool lists_values = false;
  std::vector<std::string_view> names{};            ///< Sorted.
  std::map<std::string_view, const Value*> tags{};  ///< Properties that have one value.
  std::string_view label{};
  bool paired = false;
};

Branch branch_of(Survey& survey, Shape shape) {
  const compare::Term set = survey.set_of(shape);
  Branch branch{std::move(shape), set};
  branch.types = branch.shape.types();
  return branch;
}

void study(Branch& branch) {
  branch.names = branch.shape.declared();
  std::sort(branch.names.begin(), branch.names.end());
  for (const std::string_view name : branch.names) {
    const evaluate::ValueList values = evaluate::admitted_values(*branch.shape.declaration(name));
    if (values && values->size() == 1) {
      branch.tags.emplace(name, values->front());
    }
  }
  for (const schema::Node* head : branch.shape.heads()) {
    branch.lists_values = branch.lists_values || evaluate::admitted_values(*head);
    branch.label = referenced_name(*head);
  }
  if (const schema::Node* titled = branch.shape.holder("title"); titled && branch.label.empty()) {
    branch.label = titled->source()["title"].as_string();
  }
}

/// How likely the two are versions of one branch; zero if they are not.
double affinity(const Branch& before, const Branch& after) {
  if ((before.types & after.types) == 0 || before.lists_values || after.lists_values) {
    return 0;
  }
  const bool same_label = !before.label.empty() && before.label == after.label;
  double score = 0.1 + (same_label ? 4 : 0) + (before.types == after.types ? 0.2 : 0);
  for (const auto& [name, value] : before.tags) {
    if (const auto other = after.tags.find(name); other != after.tags.end()) {
      if (*other->second != *value && !same_label) {
        return 0;
      }
      score += 2;
    }
  }
  std::vector<std::string_view> shared;
  std::set_intersection(before.names.begin(), before.names.end(), after.names.begin(),
                        after.names.end(), std::back_inserter(shared));
  if (before.names.empty() || after.names.empty()) {
    return score;
  }
  const auto all = static_cast<double>(before.names.size() + after.names.size() - shared.size());
  return shared.empty() && !same_label ? 0 : score + (3 * static_cast<double>(shared.size()) / all);
}

std::string describe(const Branch& branch) {
  if (!branch.tags.empty()) {
    return fmt::format("with `{}` {}", branch.tags.begin()->first,
                       abbreviate(*branch.tags.begin()->second, 40));
  }
  if (!branch.label.empty()) {
    return ticked(branch.label);
  }
  const std::vector<std::string_view> required = branch.shape.required();
  const std::vector<std::string_view>& names = required.empty() ? branch.names : required;
  return names.empty() ? abbreviate(branch.shape.heads().front()->source(), 50)
                       : "with " + list_in_words(mapped(names, ticked), 3);
}

class UnionComparison {
 public:
  UnionComparison(Survey& survey, Site& site) : survey_(survey), site_(site) {
    // Against a bare union, a schema that is none counts as its own only branch.
    const bool lopsided = site.before.is_bare_union() != site.after.is_bare_union();
    for (const std::size_t side : {0, 1}) {
      const Shape& shape = side == 0 ? site.before : site.after;
      is_whole_.at(side) = lopsided && !shape.is_bare_union();
      for (Shape& part : is_whole_.at(side) ? std::vector{shape} : shape.alternatives()) {
        branches_.at(side).push_back(branch_of(survey, std::move(part)));
      }
    }
  }

  void run() {
    if (branches_[0].empty() != branches_[1].empty()) {
      report_union(branches_[0].empty() ? kNarrowing : kWidening);
      return;
    }
    pair_equals();
    pair_likes();
    report_unpaired(kNarrowing);
    report_unpaired(kWidening);
  }

 private:
  void pair(Branch& before, Branch& after) {
    before.paired = after.paired = true;
    const bool lopsided = is_whole_[0] || is_whole_[1];
    Site inner{
        &site_, {}, site_.noun, before.shape, after.shape, site_.around_before, site_.around_after};
    append(inner.around_before, lopsided ? site_.before.closure() : site_.before.nodes());
    append(inner.around_after, lopsided ? site_.after.closure() : site_.after.nodes());
    survey_.visit(std::move(inner));
  }

  void pair_equals() {
    for (const bool same_text : {true, false}) {
      for (std::size_t index = 0; index < branches_[0].size(); ++index) {
        Branch& before = branches_[0][index];
        for (std::size_t turn = 0; turn < branches_[1].size() && !before.paired; ++turn) {
          Branch& after = branches_[1][(index + turn) % branches_[1].size()];
          if (!after.paired && survey_.session.same(before.set, after.set) &&
              (!same_text || written_alike(before.shape, after.shape))) {
            pair(before, after);
          }
        }
      }
    }
  }

  static bool written_alike(const Shape& before, const Shape& after) {
    return !before.heads().empty() && !after.heads().empty() &&
           before.heads().front()->source() == after.heads().front()->source();
  }

  void pair_likes() {
    std::array<std::vector<Branch*>, 2> open;
    for (const std::size_t side : {0, 1}) {
      for (Branch& branch : branches_.at(side)) {
        if (!branch.paired) {
          study(branch);
          open.at(side).push_back(&branch);
        }
      }
    }
    if (open[0].size() * open[1].size() > kMaxScoredPairs) {
      return;
    }
    std::multimap<double, std::pair<Branch*, Branch*>, std::greater<>> by_affinity;
    for (Branch* before : open[0]) {
      for (Branch* after : open[1]) {
        if (const double score = affinity(*before, *after); score > 0) {
          by_affinity.emplace(score, std::pair(before, after));
        }
      }
    }
    schema::Types taken = 0;
    for (const auto& [score, branches] : by_affinity) {
      const auto [before, after] = branches;
      // A whole schema pairs once for each of its types.
      const bool new_type = (before->types & after->types & taken) == 0;
      if ((!before->paired || (is_whole_[0] && new_type)) &&
          (!after->paired || (is_whole_[1] && new_type))) {
        taken |= before->types & after->types;
        pair(*before, *after);
      }
    }
  }

  void report_union(Direction direction) {
    const bool narrows = direction == kNarrowing;
    const std::vector<Branch>& branches = branches_.at(narrows ? 1 : 0);
    if (all_of(branches,
               [](const Branch& b) { return evaluate::admitted_values(*b.shape.heads()[0]); })) {
      return;
    }
    const std::string choices = counted(branches.size(), "alternative");
    Finding finding =
        Survey::finding(kConditionChanged, site_, {"anyOf", "oneOf"},
                        fmt::format("{} {} one of {}", site_.noun,
                                    narrows ? "must now match" : "need no longer match", choices),
                        site_.noun + choices);
    const compare::Term some =
        survey_.session.any(mapped(branches, [](const Branch& branch) { return branch.set; }));
    survey_.suspect(site_, std::move(finding)).claims[direction] = {survey_.session.negate(some),
                                                                    Standing::kUnlessNewNames};
  }

  /// Whether the branch is a bare type, and the other side lists the values of that type.
  [[nodiscard]] bool is_now_listed(const Branch& branch, std::size_t other) const {
    const auto lists = [](const Branch& each) { return each.lists_values; };
    return !any_of(branches_.at(1 - other), lists) &&
           any_of(branches_.at(other), [&](const Branch& each) {
             return each.lists_values && (branch.types & ~each.types) == 0;
           });
  }

  void report_unpaired(Direction direction) {
    const bool narrows = direction == kNarrowing;
    const schema::Types other_types = (narrows ? site_.after : site_.before).types();
    for (const Branch& branch : branches_.at(narrows ? 0 : 1)) {
      // A lost type and a listed value have findings of their own.
      if (branch.paired || is_whole_.at(narrows ? 0 : 1) || branch.lists_values ||
          (branch.types & other_types) == 0 || is_now_listed(branch, narrows ? 1 : 0)) {
        continue;
      }
      const std::string which = describe(branch);
      Finding finding = Survey::finding(
          narrows ? kAlternativeRemoved : kAlternativeAdded, site_, {"anyOf", "oneOf"},
          fmt::format("{} {} the alternative {}", site_.noun, narrows ? "lost" : "gained", which),
          which + join(branch.names, " "));
      if (!narrows) {
        finding.location = branch.shape.heads().front()->location();
      }
      survey_.suspect(site_, std::move(finding)).claims[direction] = {branch.set,
                                                                      Standing::kUnlessNewNames};
    }
  }

  Survey& survey_;
  Site& site_;
  std::array<bool, 2> is_whole_{};
  std::array<std::vector<Branch>, 2> branches_;
};

}  // namespace

void compare_alternatives(Survey& survey, Site& site) { UnionComparison(survey, site).run(); }

}  // namespace semproof::causes
