// Changes to the branches of a union.

#include <fmt/core.h>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/branches.h"
#include "validator/causes/rules.h"
#include "validator/causes/survey.h"
#include "validator/document/writer.h"
#include "validator/evaluate/outline.h"

namespace semproof::causes {
namespace {

constexpr std::size_t kLongUnion = 16;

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

/// The value of a discriminator for each component that its mapping names.
std::map<std::string_view, std::string_view> values_by_component(const Shape& shape) {
  std::map<std::string_view, std::string_view> values;
  if (const schema::Node* holder = shape.holder("discriminator")) {
    for (const Member& entry : holder->source()["discriminator"]["mapping"].members()) {
      const std::string_view target = entry.value.as_string();
      values.emplace(target.substr(target.find_last_of("/#") + 1), entry.key);
    }
  }
  return values;
}

class UnionComparison {
 public:
  UnionComparison(Survey& survey, Site& site)
      : survey_(survey),
        site_(site),
        is_lopsided_(site.before.is_bare_union() != site.after.is_bare_union()) {
    for (const std::size_t side : {0, 1}) {
      const Shape& shape = side == 0 ? site.before : site.after;
      // Against a bare union, a schema that is none counts as its own only branch.
      const bool is_whole = is_lopsided_ && !shape.is_bare_union();
      for (Shape& part : is_whole ? std::vector{shape} : shape.alternatives()) {
        const schema::Types types = part.types();
        branches_.at(side).push_back({std::move(part), {}, types, is_whole});
      }
    }
  }

  void run() {
    const std::size_t longer = std::max(branches_[0].size(), branches_[1].size());
    if (longer == 0) {
      return;
    }
    site_.is_wide = site_.is_wide || longer >= kWideSite;
    if (longer >= kLongUnion) {
      survey_.exemptions->note_long_union(site_);
    }
    if (survey_.is_in_api() && site_.before.selector() == site_.after.selector()) {
      own_selector_ = site_.before.selector();
    }
    for (std::vector<Branch>& side : branches_) {
      for (Branch& branch : side) {
        branch.set = survey_.set_of(branch.shape, selector());
      }
    }
    if (branches_[0].empty() != branches_[1].empty()) {
      report_union(branches_[0].empty() ? kNarrowing : kWidening);
      return;
    }
    visit(pair_branches(survey_.session, branches_));
    report_unpaired(kNarrowing);
    report_unpaired(kWidening);
    if (survey_.tolerates()) {
      tolerate_new_branches();
    }
  }

 private:
  [[nodiscard]] std::string_view selector() const {
    return own_selector_.empty() ? site_.selector : own_selector_;
  }

  void visit(const std::vector<BranchPair>& pairs) {
    const auto around = [&](const NodeList& outer, const Shape& shape) {
      return with_objects(outer, is_lopsided_ ? shape.closure() : shape.nodes());
    };
    const NodeList around_before = around(site_.around_before, site_.before);
    const NodeList around_after = around(site_.around_after, site_.after);
    // The branches of an `anyOf` are often mere conditions, of which nobody picks one.
    const bool is_choice =
        !is_lopsided_ && (!own_selector_.empty() || (site_.before.holder("oneOf") != nullptr &&
                                                     site_.after.holder("oneOf") != nullptr));
    const auto values = values_by_component(site_.before);
    for (const auto& [before, after, basis] : pairs) {
      Site inner{&site_, {}, site_.noun, before->shape, after->shape, around_before, around_after};
      inner.selector = selector();
      inner.is_chosen =
          survey_.is_in_api() && (basis == BranchPair::Basis::kNamed ||
                                  (basis == BranchPair::Basis::kUnrivalled && is_choice));
      if (!own_selector_.empty() && inner.is_chosen && !before->tags.contains(own_selector_)) {
        const auto mapped_value = values.find(before->label);
        const Value value =
            text_value(mapped_value == values.end() ? before->label : mapped_value->second);
        inner.tag = survey_.session.member(own_selector_, survey_.session.constant(value));
      }
      survey_.visit(std::move(inner));
    }
  }

  /// Only where the old side was a choice already, and lost nothing: one branch in place of another
  /// is a change of type.
  void tolerate_new_branches() {
    const auto is_kept = [](const Branch& branch) { return branch.paired || branch.lists_values; };
    const auto is_real = [](const Branch& branch) { return branch.types != schema::kNullType; };
    const schema::Node* holder = site_.before.holder("oneOf");
    holder = holder == nullptr ? site_.before.holder("anyOf") : holder;
    if (holder == nullptr || !all_of(branches_[0], is_kept)) {
      return;
    }
    for (const Branch& branch : branches_[1]) {
      if (!is_kept(branch) && is_real(branch) && !branch.is_whole) {
        survey_.exemptions->add(
            kWidening,
            {.action = compare::Edit::Action::kExtend, .schema = holder, .values = branch.set});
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
                                                                    Standing::kUnlessExempt};
  }

  /// The types of each branch that lists values, if only the side `other` has such branches. A bare
  /// type that these cover has not gone, but is now listed.
  [[nodiscard]] std::vector<schema::Types> newly_listed_types(std::size_t other) const {
    std::vector<schema::Types> types;
    if (!any_of(branches_.at(1 - other), [](const Branch& each) { return each.lists_values; })) {
      for (const Branch& each : branches_.at(other)) {
        types.push_back(each.lists_values ? each.types : 0);
      }
    }
    sort_distinct(types);
    return types;
  }

  void report_unpaired(Direction direction) {
    const bool narrows = direction == kNarrowing;
    const schema::Types other_types = (narrows ? site_.after : site_.before).types();
    const std::vector<schema::Types> listed = newly_listed_types(narrows ? 1 : 0);
    for (const Branch& branch : branches_.at(narrows ? 0 : 1)) {
      const auto covers = [&](schema::Types types) { return (branch.types & ~types) == 0; };
      // A lost type and a listed value have findings of their own.
      if (branch.paired || branch.is_whole || branch.lists_values ||
          (branch.types & other_types) == 0 || any_of(listed, covers)) {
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
                                                                      Standing::kUnlessExempt};
    }
  }

  Survey& survey_;
  Site& site_;
  bool is_lopsided_;
  std::string_view own_selector_;
  std::array<std::vector<Branch>, 2> branches_;
};

}  // namespace

void compare_alternatives(Survey& survey, Site& site) { UnionComparison(survey, site).run(); }

}  // namespace semproof::causes
