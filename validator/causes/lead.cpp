#include "validator/causes/lead.h"

#include "validator/base/sequence.h"

namespace semproof::causes {

void move_to_front(Value& object, std::string_view name) {
  const std::span<Member> members = object.mutable_members();
  if (Member* found = first_of(members, [name](const Member& m) { return m.key == name; })) {
    std::rotate(members.data(), found, found + 1);
  }
}

std::vector<Value*> lead_with(const Site& site, Value& witness) {
  if (site.parent == nullptr) {
    return {&witness};
  }
  std::vector<Value*> inner;
  for (Value* outer : lead_with(*site.parent, witness)) {
    if (site.step.to == Step::To::kMember) {
      move_to_front(*outer, site.step.name);
      inner.push_back(outer->find(site.step.name));
    } else if (site.is_branch()) {
      inner.push_back(outer);
    } else {
      for (Value& item : outer->mutable_items()) {
        inner.push_back(&item);
      }
      for (Member& member : outer->mutable_members()) {
        inner.push_back(&member.value);
      }
    }
  }
  std::erase(inner, nullptr);
  return inner;
}

}  // namespace semproof::causes
