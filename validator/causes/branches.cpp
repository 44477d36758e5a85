#include "validator/causes/branches.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/evaluate/outline.h"

namespace semproof::causes {
namespace {

using Sides = std::array<std::vector<Branch>, 2>;
using Open = std::array<std::vector<Branch*>, 2>;
using Basis = BranchPair::Basis;

/// With more pairs of changed branches than this, only those that share something rare are tried.
constexpr std::size_t kMaxScoredPairs = 2500;
/// What no more than this many branches of a side have is rare.
constexpr std::size_t kRare = 4;
/// A branch that is left over rivals a paired one if it scores at least this share as high.
constexpr double kRivalShare = 0.75;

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

/// Those with the same text first, and among several the one at the same index or the next.
void pair_equals(const compare::Session& session, Sides& sides, std::vector<BranchPair>& pairs) {
  for (const bool same_text : {true, false}) {
    const auto key_of = [&](const Branch& branch) {
      const NodeList& heads = branch.shape.heads();
      return std::pair(session.key(branch.set),
                       same_text && !heads.empty() ? heads.front()->source().hash() : 0);
    };
    std::map<std::pair<std::uint32_t, std::uint64_t>, std::set<std::size_t>> open;
    for (std::size_t index = 0; index < sides[1].size(); ++index) {
      if (!sides[1][index].paired) {
        open[key_of(sides[1][index])].insert(index);
      }
    }
    for (std::size_t index = 0; index < sides[0].size() && !open.empty(); ++index) {
      Branch& before = sides[0][index];
      const auto equals = before.paired ? open.end() : open.find(key_of(before));
      if (equals == open.end() || equals->second.empty()) {
        continue;
      }
      std::set<std::size_t>& indexes = equals->second;
      const auto next = indexes.lower_bound(index);
      Branch& after =
          sides[1][indexes.extract(next == indexes.end() ? indexes.begin() : next).value()];
      before.paired = after.paired = true;
      pairs.push_back({&before, &after, Basis::kEqual});
    }
  }
}

std::vector<std::uint64_t> features_of(const Branch& branch) {
  std::vector<std::uint64_t> features =
      mapped(branch.names, [](std::string_view name) { return hash_bytes(name); });
  features.push_back(hash_combine(hash_bytes(branch.label), 0));
  for (const auto& [name, value] : branch.tags) {
    features.push_back(hash_combine(hash_bytes(name), value->hash()));
  }
  return features;
}

std::vector<std::pair<Branch*, Branch*>> candidates_among(const Open& open) {
  std::vector<std::pair<Branch*, Branch*>> candidates;
  const auto cross = [&](const Open& group) {
    for (Branch* before : group[0]) {
      for (Branch* after : group[1]) {
        candidates.emplace_back(before, after);
      }
    }
  };
  if (open[0].size() * open[1].size() <= kMaxScoredPairs || open[0].size() <= kRare ||
      open[1].size() <= kRare) {
    cross(open);
    return candidates;
  }
  std::unordered_map<std::uint64_t, Open> by_feature;
  for (const std::size_t side : {0, 1}) {
    for (Branch* branch : open.at(side)) {
      for (const std::uint64_t feature : features_of(*branch)) {
        by_feature[feature].at(side).push_back(branch);
      }
    }
  }
  for (const auto& [feature, group] : by_feature) {
    if (group[0].size() <= kRare && group[1].size() <= kRare) {
      cross(group);
    }
  }
  sort_distinct(candidates);  // In the order of the branches, which lie in a row.
  return candidates;
}

void pair_likes(const Open& open, std::vector<BranchPair>& pairs) {
  std::multimap<double, std::pair<Branch*, Branch*>, std::greater<>> by_affinity;
  for (const auto& [before, after] : candidates_among(open)) {
    if (const double score = affinity(*before, *after); score > 0) {
      by_affinity.emplace(score, std::pair(before, after));
    }
  }
  const std::size_t first = pairs.size();
  std::vector<double> scores;
  schema::Types taken = 0;
  for (const auto& [score, branches] : by_affinity) {
    const auto [before, after] = branches;
    // A whole schema pairs once for each of its types.
    const bool new_type = (before->types & after->types & taken) == 0;
    if ((!before->paired || (before->is_whole && new_type)) &&
        (!after->paired || (after->is_whole && new_type))) {
      taken |= before->types & after->types;
      before->paired = after->paired = true;
      pairs.push_back({before, after});
      scores.push_back(score);
    }
  }
  std::unordered_map<const Branch*, double> best_rival;
  for (const auto& [score, branches] : by_affinity) {
    if (branches.first->paired != branches.second->paired) {
      best_rival.emplace(branches.first->paired ? branches.first : branches.second, score);
    }
  }
  std::map<std::string_view, std::size_t> label_uses;
  for (const std::vector<Branch*>& side : open) {
    for (const Branch* branch : side) {
      ++label_uses[branch->label];
    }
  }
  for (std::size_t index = first; index < pairs.size(); ++index) {
    BranchPair& pair = pairs[index];
    const std::string_view label = pair.before->label;
    if (!label.empty() && label == pair.after->label && label_uses[label] == 2) {
      pair.basis = Basis::kNamed;
    } else if (std::max(best_rival[pair.before], best_rival[pair.after]) <
               kRivalShare * scores[index - first]) {
      pair.basis = Basis::kUnrivalled;
    }
  }
}

}  // namespace

std::vector<BranchPair> pair_branches(const compare::Session& session, Sides& sides) {
  std::vector<BranchPair> pairs;
  pair_equals(session, sides, pairs);
  Open open;
  for (const std::size_t side : {0, 1}) {
    for (Branch& branch : sides.at(side)) {
      if (!branch.paired) {
        study(branch);
        open.at(side).push_back(&branch);
      }
    }
  }
  pair_likes(open, pairs);
  return pairs;
}

}  // namespace semproof::causes
