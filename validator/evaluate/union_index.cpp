#include "validator/evaluate/union_index.h"

#include "validator/base/sequence.h"
#include "validator/evaluate/evaluator.h"
#include "validator/evaluate/outline.h"

namespace semproof::evaluate {

Validity UnionIndex::validate(const schema::Node& schema, const Value& instance, Options options) {
  Evaluator evaluator(options, nullptr);
  evaluator.use(*this);
  return evaluator.run(schema, instance);
}

UnionIndex::Sorting UnionIndex::sort_by(std::string_view tag, schema::Nodes branches) {
  Sorting sorting{tag};
  for (const schema::Node* branch : branches) {
    const ValueList values = admitted_member_values(*branch, tag);
    if (!values) {
      sorting.open.push_back(branch);
      continue;
    }
    // A branch that came twice would seem to overlap itself.
    std::vector<std::uint64_t> hashes =
        mapped(*values, [](const Value* value) { return value->hash(); });
    sort_distinct(hashes);
    for (const std::uint64_t hash : hashes) {
      sorting.distinct += sorting.listing.contains(hash) ? 0 : 1;
      sorting.listing.emplace(hash, branch);
    }
  }
  return sorting;
}

std::vector<const schema::Node*> UnionIndex::candidates(schema::Nodes branches,
                                                        const Value& value) {
  const auto [entry, is_new] = by_union_.try_emplace(branches.data());
  Sorting& best = entry->second;
  for (const std::string_view name :
       is_new ? declared_names(*branches.front()) : std::vector<std::string_view>()) {
    if (best.distinct < branches.size() && admitted_member_values(*branches.front(), name)) {
      if (Sorting sorting = sort_by(name, branches); sorting.distinct > best.distinct) {
        best = std::move(sorting);
      }
    }
  }
  const Value* tag = best.distinct == 0 ? nullptr : value.find(best.tag);
  if (tag == nullptr) {
    return {branches.begin(), branches.end()};
  }
  std::vector<const schema::Node*> found = best.open;
  for (auto [at, last] = best.listing.equal_range(tag->hash()); at != last; ++at) {
    found.push_back(at->second);
  }
  return found;
}

}  // namespace semproof::evaluate
