// Explaining a union that no branch satisfies. The errors of every branch would bury the mistake,
// so the branches are sifted by the value's type, then by a member whose listed values tell them
// apart, and last by how close the value comes.

#include <algorithm>
#include <tuple>

#include "validator/evaluate/evaluator.h"
#include "validator/evaluate/outline.h"

namespace semproof::evaluate {
namespace {

using schema::Keyword;
using schema::Node;
using Branches = std::vector<const Node*>;
using Problem = Fault::Problem;

bool lists(const std::vector<const Value*>& values, const Value& value) {
  return std::any_of(values.begin(), values.end(),
                     [&](const Value* listed) { return *listed == value; });
}

/// How the branches' listed values divide them over one value.
struct Sifting {
  Branches selected;  ///< They list it.
  Branches open;      ///< They list nothing.
  std::vector<const Value*> others;
  std::size_t excluded = 0;
  std::size_t listed = 0;  ///< Values in all; the fewer, the more like a tag.
};

Sifting sift(const Branches& branches, const Value& value, const Member* member) {
  Sifting sifting;
  for (const Node* branch : branches) {
    const ValueList values =
        member == nullptr ? admitted_values(*branch) : admitted_member_values(*branch, member->key);
    if (!values) {
      sifting.open.push_back(branch);
      continue;
    }
    sifting.listed += values->size();
    if (lists(*values, member == nullptr ? value : member->value)) {
      sifting.selected.push_back(branch);
    } else {
      ++sifting.excluded;
      sifting.others.insert(sifting.others.end(), values->begin(), values->end());
    }
  }
  return sifting;
}

/// The member that tells the branches apart best, or null.
const Member* find_discriminator(const Branches& branches, const Value& object) {
  const Member* best = nullptr;
  std::tuple<std::size_t, bool, std::ptrdiff_t> best_rank;
  for (const Member& member : object.members()) {
    if (member.value.is_object() || member.value.is_array()) {
      continue;
    }
    const Sifting sifting = sift(branches, object, &member);
    const std::size_t listing = sifting.selected.size() + sifting.excluded;
    const std::tuple rank(listing, !sifting.selected.empty(),
                          -static_cast<std::ptrdiff_t>(sifting.listed));
    if (listing > 1 && sifting.excluded > 0 && (best == nullptr || rank > best_rank)) {
      best = &member;
      best_rank = rank;
    }
  }
  return best;
}

/// Narrows the branches down; gives a fault instead if that leaves none.
std::optional<Fault> narrow(Branches& branches, const Value& value, schema::Dialect dialect) {
  schema::Types admitted = 0;
  const Branches all = branches;
  std::erase_if(branches, [&](const Node* branch) {
    const schema::Types types = admitted_types(*branch);
    admitted |= types;
    return (types & type_of(value, dialect)) == 0;
  });
  if (Sifting whole = sift(all, value, nullptr); whole.excluded == all.size()) {
    return Fault{.problem = Problem::kWrongValue, .values = std::move(whole.others)};
  }
  if (branches.empty()) {
    return Fault{.problem = Problem::kWrongType, .types = admitted};
  }
  const Member* tag = find_discriminator(branches, value);
  Sifting sifting = sift(branches, value, tag);
  if (sifting.excluded == branches.size()) {
    return Fault{
        .problem = Problem::kWrongValue, .member = tag, .values = std::move(sifting.others)};
  }
  if (tag != nullptr) {
    branches = sifting.selected.empty() ? sifting.open : sifting.selected;
  }
  return std::nullopt;
}

bool is_absence(const Fault& fault, const Value& object) {
  return fault.problem == Problem::kKeyword && fault.keyword == Keyword::kRequired &&
         fault.trail.back().value == &object;
}

/// The lower, the likelier it is that the value was written for this branch.
auto distance(const Node& branch, const Value& value, const std::vector<Fault>& faults) {
  std::vector<std::string_view> names = declared_names(branch);
  std::sort(names.begin(), names.end());
  std::ptrdiff_t recognised = 0;
  for (const Member& member : value.members()) {
    recognised += std::binary_search(names.begin(), names.end(), member.key) ? 1 : 0;
  }
  const auto shallow = std::count_if(faults.begin(), faults.end(), [&](const Fault& fault) {
    return fault.trail.back().value == &value;
  });
  const auto mismatches = std::count_if(faults.begin(), faults.end(), [](const Fault& fault) {
    return fault.keyword == Keyword::kType || fault.keyword == Keyword::kConst ||
           fault.problem == Problem::kWrongType;
  });
  return std::tuple(shallow - 2 * recognised, faults.size(), mismatches);
}

/// If each branch lacks just one member, the choice between those is the whole story.
std::vector<std::string_view> missing_choices(const std::vector<std::vector<Fault>>& attempts,
                                              const Value& object) {
  std::vector<std::string_view> names;
  for (const std::vector<Fault>& faults : attempts) {
    if (faults.size() != 1 || !is_absence(faults.front(), object)) {
      return {};
    }
    if (std::find(names.begin(), names.end(), faults.front().name) == names.end()) {
      names.push_back(faults.front().name);
    }
  }
  return names;
}

/// The members that every branch lacks. Without its tag, an object was meant for no one branch.
std::vector<Fault> shared_absences(const std::vector<std::vector<Fault>>& attempts,
                                   const Value& object) {
  std::vector<Fault> shared;
  for (const Fault& fault : attempts.front()) {
    const auto lacks_it = [&](const std::vector<Fault>& faults) {
      return std::any_of(faults.begin(), faults.end(), [&](const Fault& other) {
        return is_absence(other, object) && other.name == fault.name;
      });
    };
    if (is_absence(fault, object) && std::all_of(attempts.begin(), attempts.end(), lacks_it)) {
      shared.push_back(fault);
    }
  }
  return shared;
}

}  // namespace

void Evaluator::explain_union(const Visit& visit, Keyword keyword, schema::Nodes branches) {
  const Value& value = *visit.value;
  const Key key{branches.data(), &value};
  Branches candidates(branches.begin(), branches.end());
  if (const auto meant = meant_branches_.find(key); meant != meant_branches_.end()) {
    candidates = {meant->second};
  } else if (auto fault = narrow(candidates, value, visit.node->dialect())) {
    fault->keyword = keyword;
    note(std::move(*fault));
    return;
  }
  std::vector<std::vector<Fault>> attempts;
  std::size_t closest = 0;
  std::tuple<std::ptrdiff_t, std::size_t, std::ptrdiff_t> least;
  for (const Node* candidate : candidates) {
    const auto own =
        distance(*candidate, value, attempts.emplace_back(faults_of(*candidate, value)));
    if (attempts.size() == 1 || own < least) {
      least = own;
      closest = attempts.size() - 1;
    }
  }
  if (auto names = missing_choices(attempts, value); names.size() > 1) {
    note({.problem = Problem::kLacksOneOf, .keyword = keyword, .names = std::move(names)});
    return;
  }
  std::vector<Fault> faults =
      attempts.size() > 1 ? shared_absences(attempts, value) : std::vector<Fault>();
  if (faults.empty()) {
    faults = std::move(attempts[closest]);
    meant_branches_.emplace(key, candidates[closest]);
  }
  std::erase_if(faults, [](const Fault& fault) { return fault.problem == Problem::kUndecided; });
  if (faults.empty()) {
    note({.keyword = keyword});
  }
  faults.resize(
      std::min(faults.size(), kMaxViolations - std::min(kMaxViolations, faults_->size())));
  std::move(faults.begin(), faults.end(), std::back_inserter(*faults_));
}

}  // namespace semproof::evaluate
