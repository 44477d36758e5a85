#include "validator/fast/branch_index.h"

#include <algorithm>
#include <map>

#include "validator/base/sequence.h"
#include "validator/evaluate/outline.h"

namespace semproof::fast {
namespace {

/// Fewer branches are tried faster than they are looked up.
constexpr std::size_t kMinListedBranches = 3;
constexpr std::size_t kMaxTagCandidates = 16;
/// Each text's list repeats the unlisted branches, which must not take the square of the memory.
constexpr std::size_t kMaxRepeats = 100'000;

/// Of the first branches' members, the one for which the most branches list values.
std::optional<std::string_view> best_tag(const std::vector<GuardedPlan>& branches) {
  std::vector<std::string_view> names;
  std::size_t sampled = 0;
  for (const GuardedPlan& branch : branches) {
    if (branch.guard != nullptr && sampled++ < kMinListedBranches) {
      const std::vector<std::string_view> declared = evaluate::declared_names(*branch.guard);
      append(names, std::span(declared).first(std::min(declared.size(), kMaxTagCandidates)));
    }
  }
  sort_distinct(names);
  std::optional<std::string_view> best;
  std::size_t most = 0;
  for (const std::string_view name : names) {
    const std::size_t tagged = count_of(branches, [name](const GuardedPlan& branch) {
      return branch.guard != nullptr && evaluate::admitted_member_values(*branch.guard, name);
    });
    if (tagged > most) {
      best = name;
      most = tagged;
    }
  }
  return best;
}

}  // namespace

template <typename ValuesOf>
std::optional<BranchIndex::ByText> BranchIndex::index(const std::vector<GuardedPlan>& branches,
                                                      const ValuesOf& values_of) {
  ByText result;
  std::map<std::string_view, Plans> listed;
  for (const GuardedPlan& branch : branches) {
    const evaluate::ValueList values =
        branch.guard == nullptr ? std::nullopt : values_of(*branch.guard);
    if (!values) {
      result.unlisted.push_back(branch.plan);
      continue;
    }
    std::vector<std::string_view> texts = mapped(*values, [](auto* v) { return v->as_string(); });
    sort_distinct(texts);
    for (const std::string_view text : texts) {
      listed[text].push_back(branch.plan);
    }
  }
  if (branches.size() - result.unlisted.size() < kMinListedBranches ||
      listed.size() * result.unlisted.size() > kMaxRepeats) {
    return std::nullopt;
  }
  for (auto& [text, plans] : listed) {
    append(plans, result.unlisted);
  }
  result.listed = KeyTable<Plans>(listed);
  return result;
}

BranchIndex::BranchIndex(const std::vector<GuardedPlan>& branches)
    : all_(mapped(branches, [](const GuardedPlan& branch) { return branch.plan; })) {
  if (branches.size() < kMinListedBranches) {
    return;
  }
  by_own_text_ = index(branches, evaluate::admitted_values);
  if (const std::optional<std::string_view> tag = best_tag(branches)) {
    tag_ = *tag;
    by_tag_ = index(branches, [this](const schema::Node& guard) {
      return evaluate::admitted_member_values(guard, tag_);
    });
  }
}

}  // namespace semproof::fast
