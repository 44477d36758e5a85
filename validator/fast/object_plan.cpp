#include "validator/fast/object_plan.h"

#include <bit>
#include <utility>

#include "validator/base/sequence.h"
#include "validator/regex/pattern.h"

namespace semproof::fast {
namespace {

/// Merging takes time in the product of the objects and their names.
constexpr std::size_t kMaxMergedObjects = 32;

/// Makes `merged` the plan that asks what both do, if one of the two is that.
bool merge_into(Plan*& merged, Plan* more) {
  const auto asks_nothing = [](const Plan* plan) {
    return plan == nullptr || plan->certain == schema::kAllTypes;
  };
  if (merged == nullptr || (more != nullptr && asks_nothing(merged))) {
    merged = more;
  }
  return merged == more || asks_nothing(more);
}

}  // namespace

void index_properties(ObjectPlan& object) {
  const bool reads_others = object.additional != nullptr;
  object.lengths = reads_others ? ~std::uint64_t{0} : 0;
  object.worth_finding =
      reads_others ? Tape::kMaxSize : static_cast<std::uint32_t>(object.named.size());
  std::uint64_t bit = 1;
  for (auto& [name, property] : object.named) {
    const Plan* part = property.plan != nullptr ? property.plan : object.additional;
    property.certain = part != nullptr ? part->certain : schema::kAllTypes;
    property.bit = std::exchange(bit, std::rotl(bit, 1));
    property.may_match_pattern = any_of(object.patterns, [text = name](const auto& entry) {
      return entry.first->matches(text) != regex::Match::kNo;
    });
    object.required += property.required;
    object.lengths |= std::uint64_t{1} << (name.size() % 64);
  }
  object.properties = KeyTable<PropertyPlan>(object.named);
}

std::optional<ObjectPlan> merge_plain_objects(const std::vector<const ObjectPlan*>& objects) {
  if (objects.size() > kMaxMergedObjects) {
    return std::nullopt;
  }
  ObjectPlan merged{.reads_members = true, .is_plain = true};
  for (const ObjectPlan* object : objects) {
    if (!merge_into(merged.additional, object->additional)) {
      return std::nullopt;
    }
    for (const auto& [name, property] : object->named) {
      merged.named[name].required |= property.required;
    }
  }
  for (auto& [name, property] : merged.named) {
    for (const ObjectPlan* object : objects) {
      const auto own = object->named.find(name);
      const bool is_declared = own != object->named.end() && own->second.plan != nullptr;
      if (!merge_into(property.plan, is_declared ? own->second.plan : object->additional)) {
        return std::nullopt;
      }
    }
  }
  index_properties(merged);
  return merged;
}

}  // namespace semproof::fast
