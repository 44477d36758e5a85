#include "gates/contracts/typescript/conditions.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "validator/base/sequence.h"

namespace semproof::typescript {
namespace {

/// By condition, the compared packages that have types of their own under it, on either side.
std::map<std::string, std::set<std::string>> conditions_of(const Inquiry& inquiry) {
  std::map<std::string, std::set<std::string>> packages;
  for (const std::vector<Layout>* side : {&inquiry.before, &inquiry.after}) {
    for (const Layout& layout : *side) {
      for (const auto& [condition, entries] : layout.variants) {
        if (holds(inquiry.compared, layout.name)) {
          packages[condition].insert(layout.name);
        }
      }
    }
  }
  return packages;
}

template <typename Found>
void add_new(std::vector<Found>& known, std::vector<Found> more, const std::string& condition) {
  const auto key_of = [](const Difference& one) {
    return std::tuple(one.specifier, one.path, one.location, one.is_break);
  };
  const auto listed = mapped(known, key_of);
  const std::set keys(listed.begin(), listed.end());
  for (Found& one : more) {
    if (!keys.contains(key_of(one))) {
      one.condition = condition;
      known.push_back(std::move(one));
    }
  }
}

void merge(PackageFacts more, const std::string& condition, std::vector<PackageFacts>& answers) {
  auto known = std::ranges::find(answers, more.name, &PackageFacts::name);
  if (known == answers.end()) {
    known = answers.insert(known, {more.name, false, {}, {}, more.unreached});
  }
  known->is_touched = known->is_touched || more.is_touched;
  add_new(known->facts, std::move(more.facts), condition);
  add_new(known->doubts, std::move(more.doubts), condition);
  std::erase_if(known->unreached,
                [&](const std::string& file) { return !holds(more.unreached, file); });
}

}  // namespace

std::vector<PackageFacts> ask_under_each_condition(const Inquiry& inquiry,
                                                   const contracts::Comparison& comparison) {
  std::vector<PackageFacts> answers = ask(inquiry, comparison);
  for (const auto& [condition, packages] : conditions_of(inquiry)) {
    const auto under_it = [&, &name = condition](const Layout& layout) {
      return under_condition(layout, name);
    };
    const Inquiry variant{mapped(inquiry.before, under_it),
                          mapped(inquiry.after, under_it),
                          {packages.begin(), packages.end()}};
    for (PackageFacts& more : ask(variant, comparison)) {
      merge(std::move(more), condition, answers);
    }
  }
  return answers;
}

}  // namespace semproof::typescript
