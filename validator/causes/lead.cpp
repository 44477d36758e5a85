#include "validator/causes/lead.h"

#include "validator/base/sequence.h"
#include "validator/document/pointer.h"

namespace semproof::causes {
namespace {

void move_to_front(Value& object, std::string_view name) {
  const std::span<Member> members = object.mutable_members();
  if (Member* found = first_of(members, [name](const Member& m) { return m.key == name; })) {
    std::rotate(members.data(), found, found + 1);
  }
}

}  // namespace

std::vector<Spot> lead_with(const Site& site, Value& witness) {
  if (site.parent == nullptr) {
    return {{&witness, ""}};
  }
  std::vector<Spot> inner;
  for (const auto& [outer, pointer] : lead_with(*site.parent, witness)) {
    if (site.step.to == Step::To::kMember) {
      move_to_front(*outer, site.step.name);
      inner.push_back({outer->find(site.step.name), append_pointer(pointer, site.step.name)});
    } else if (site.is_branch()) {
      inner.push_back({outer, pointer});
    } else {
      const std::size_t count = outer->items().size();
      const std::size_t end = site.step.to == Step::To::kItem ? site.step.index + 1 : count;
      for (std::size_t index = site.step.index; index < std::min(end, count); ++index) {
        inner.push_back({&outer->mutable_items()[index], append_pointer(pointer, index)});
      }
      for (Member& member : outer->mutable_members()) {
        inner.push_back({&member.value, append_pointer(pointer, member.key)});
      }
    }
  }
  std::erase_if(inner, [](const Spot& spot) { return spot.value == nullptr; });
  return inner;
}

void attach_witness(Finding& finding, Value witness, compare::Session& session, const Site& site,
                    compare::Term telling, std::string_view member) {
  const std::vector<Spot> spots = lead_with(site, witness);
  const auto tells = [&](const Spot& spot) {
    if (site.step.to == Step::To::kSomeName) {
      return session.has(telling, Value::string(split_pointer(spot.pointer)->back()));
    }
    return session.has(telling, *spot.value);
  };
  const Spot* spot = spots.size() == 1 ? &spots.front() : first_of(spots, tells);
  std::string pointer = spot == nullptr ? "" : spot->pointer;
  if (spot != nullptr && !member.empty() && spot->value->find(member) != nullptr) {
    move_to_front(*spot->value, member);
    pointer = append_pointer(pointer, member);
  }
  attach_witness(finding, std::move(witness), pointer);
}

void attach_witness(Finding& finding, Value witness, const std::string& pointer) {
  finding.witness = std::move(witness);
  if (!pointer.empty()) {
    finding.fields.set("witness_at", Value::string(pointer));
  }
}

}  // namespace semproof::causes
