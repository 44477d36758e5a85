#include "validator/schema/referents.h"

#include <unordered_set>
#include <vector>

#include "validator/base/error.h"
#include "validator/base/hash.h"
#include "validator/schema/store.h"

namespace semproof::schema {
namespace {

Target target_of(Resource& from, std::string_view reference) {
  try {
    return from.store->catalog().resolve(&from, reference).target;
  } catch (const InputError&) {
    return {};  // Nothing says that this text was meant as a reference.
  }
}

}  // namespace

std::uint64_t hash_of_referents_locked(const Node& node, const Value& part) {
  std::uint64_t hash = 0;
  std::vector<Target> pending{{&part, &Store::resource_of(node)}};
  std::unordered_set<const Value*> seen;
  const auto follow = [&](const Value& reference, Resource& from) {
    const Target target = target_of(from, reference.as_string());
    if (target.value == nullptr) {
      return;
    }
    hash += hash_combine(reference.hash(), target.value->hash());
    if (seen.insert(target.value).second) {
      pending.push_back(target);
    }
  };
  if (part.as_string().find_first_of("#.") != std::string_view::npos) {
    follow(part, Store::resource_of(node));
  }
  while (!pending.empty()) {
    const auto [value, resource] = pending.back();
    pending.pop_back();
    for (const Value& item : value->items()) {
      pending.push_back({&item, resource});
    }
    for (const Member& member : value->members()) {
      if (member.key == "$ref" && member.value.is_string()) {
        follow(member.value, *resource);
      } else {
        pending.push_back({&member.value, resource});
      }
    }
  }
  return hash;
}

std::uint64_t hash_of_referents(const Node& node, const Value& part) {
  const auto held = Store::resource_of(node).store->lock();
  return hash_of_referents_locked(node, part);
}

}  // namespace semproof::schema
