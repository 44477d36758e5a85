#include "validator/causes/precedents.h"

#include "validator/causes/survey.h"

namespace semproof::causes {
namespace {

/// Less than this is walked again, which words each finding for the payload at hand.
constexpr std::size_t kFarBelow = 24;

bool is_plain_property(const Site& site) {
  return site.parent != nullptr && site.step.to == Step::To::kMember && site.company.empty();
}

}  // namespace

const Precedent* Precedents::find(const Site& site) const {
  if (by_property_.empty() || !is_plain_property(site)) {
    return nullptr;
  }
  const auto found = by_property_.find({site.before.heads(), site.after.heads(), site.step.name});
  return found == by_property_.end() ? nullptr : &found->second;
}

void Precedents::keep(const Survey& survey, std::vector<Ruling> rulings) {
  const Reach::Id first = reach_.add();
  const auto node_of = [first](std::size_t site) { return first + static_cast<Reach::Id>(site); };
  for (std::size_t count = 1; count < survey.sites.size(); ++count) {
    reach_.add();
  }
  for (const Site& site : survey.sites) {
    for (const Site* child : site.children) {
      reach_.link(node_of(site.number), node_of(child->number));
    }
    if (site.original != nullptr) {
      reach_.link(node_of(site.number), node_of(site.original->number));
    } else if (site.precedent != nullptr) {
      reach_.link(node_of(site.number), site.precedent->node);
    }
  }
  for (Ruling& ruling : rulings) {
    reach_.mark(node_of(ruling.site), rulings_.size());
    rulings_.push_back(std::move(ruling));
  }
  reach_.close();
  for (const Site& site : survey.sites) {
    if (is_plain_property(site) && reach_.extent(node_of(site.number)) >= kFarBelow) {
      by_property_.try_emplace({site.before.heads(), site.after.heads(), site.step.name},
                               Precedent{node_of(site.number), site.explained, survey.exemptions});
    }
  }
}

}  // namespace semproof::causes
