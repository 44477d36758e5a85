#include "validator/causes/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "validator/base/sequence.h"

namespace semproof::causes {
namespace {

/// Below this, a change is reported at the deepest site that was reached.
constexpr unsigned kMaxDepth = 300;
constexpr std::size_t kMaxSites = 200'000;

compare::Access access_of(View view) {
  if (view == View::kDocument) {
    return compare::Access::kAny;
  }
  return view == View::kRequest ? compare::Access::kRequest : compare::Access::kResponse;
}

void compare_items(Survey& survey, Site& site) {
  const std::size_t prefix = std::max(site.before.prefix_length(), site.after.prefix_length());
  for (std::size_t index = 0; index < prefix; ++index) {
    survey.descend(site, {.to = Step::To::kItem, .index = index},
                   fmt::format("item {} of {}", index, site.noun), site.before.item(index),
                   site.after.item(index));
  }
  survey.descend(site, {.to = Step::To::kSomeItem, .index = prefix}, "an item of " + site.noun,
                 site.before.item(prefix), site.after.item(prefix));
  const schema::Node* old_holder = site.before.holder("contains");
  const schema::Node* new_holder = site.after.holder("contains");
  const auto contained = [](const schema::Node* holder) {
    return holder == nullptr || holder->keywords().array == nullptr
               ? nullptr
               : holder->keywords().array->contains;
  };
  if (contained(old_holder) != nullptr && contained(new_holder) != nullptr) {
    survey.descend(site, {.to = Step::To::kSomeItem},
                   "the item that " + site.noun + " must contain", Shape({contained(old_holder)}),
                   Shape({contained(new_holder)}));
  }
}

}  // namespace

Survey::Survey(compare::Session& session, Likeness& likeness, const Options& options)
    : session(session),
      options(options),
      view(session.view(access_of(options.view))),
      likeness_(likeness) {}

void Survey::descend(Site& parent, Step step, std::string noun, Shape before, Shape after) {
  visit({&parent, step, std::move(noun), std::move(before), std::move(after)});
}

bool Survey::is_unchanged(const Shape& before, const Shape& after) {
  return std::ranges::equal(before.heads(), after.heads(), [this](auto* left, auto* right) {
    return likeness_.alike(*left, *right);
  });
}

void Survey::visit(Site given) {
  if (is_unchanged(given.before, given.after)) {
    return;
  }
  const schema::Types shared = given.before.types() & given.after.types();
  if (shared != 0) {
    compare_annotations(*this, given);
  }
  if (!given.is_branch()) {
    compare_formats(*this, given);
  }
  std::pair key(given.before.substance(), given.after.substance());
  if (const auto seen = visited_.find(key); seen != visited_.end()) {
    given.parent->repeats.push_back(seen->second);
    exempt(*seen->second, given.before);
    return;
  }
  Site& site = sites.emplace_back(std::move(given));
  if (!site.is_branch()) {
    visited_.emplace(std::move(key), &site);
  }
  site.old_set = set_of(site.before);
  site.new_set = set_of(site.after);
  if (!site.is_branch()) {
    compare_types_and_values(*this, site);
  }
  if (++depth_ < kMaxDepth && sites.size() < kMaxSites && shared != 0) {
    if (site.before.is_bare_union() == site.after.is_bare_union()) {
      compare_limits(*this, site);
      if ((shared & schema::kObjectType) != 0) {
        compare_properties(*this, site);
      }
      if ((shared & schema::kArrayType) != 0) {
        compare_items(*this, site);
      }
      compare_conditions(*this, site);
    }
    compare_alternatives(*this, site);
  }
  --depth_;
  inner_first.push_back(&site);
}

compare::Term Survey::set_of(const Shape& shape) {
  return session.all(
      mapped(shape.heads(), [this](const schema::Node* head) { return session.of(*head, view); }));
}

Finding Survey::finding(const Rule& rule, const Site& site,
                        std::initializer_list<std::string_view> keywords, std::string message,
                        std::string_view detail) {
  const Site* placed = &site;
  while (placed->after.heads().empty()) {
    placed = placed->parent;
  }
  const NodeList substance = placed->after.substance();
  Location location = (substance.empty() ? placed->after.heads() : substance).front()->location();
  for (const std::string_view keyword : keywords) {
    if (const schema::Node* holder = placed->after.holder(keyword)) {
      location = holder->location(keyword);
      break;
    }
  }
  Finding result(rule, std::move(location), std::move(message));
  result.identity = detail;
  return result;
}

Suspect& Survey::suspect(Site& site, Finding finding) {
  return suspects.emplace_back(Suspect{&site, std::move(finding)});
}

void Survey::exempt(const Site& site, const Shape& before) {
  for (const std::string_view name : site.fresh_names) {
    if (!before.heads().empty()) {
      edits[kNarrowing].push_back({before.heads().front(), name});
    }
  }
}

void weigh(Finding& finding, Direction direction, bool breaking, Role role) {
  const bool is_patch = direction == kNarrowing && role == Role::kOutput;
  finding.effect = direction == kNarrowing ? Effect::kNarrowing : Effect::kWidening;
  finding.breaking = breaking;
  finding.level = std::max(finding.level, is_patch ? Level::kPatch : Level::kMinor);
  finding.level = breaking ? Level::kMajor : finding.level;
  finding.severity = breaking ? Severity::kError : Severity::kNote;
}

}  // namespace semproof::causes
