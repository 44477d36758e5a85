#include "validator/causes/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "validator/base/sequence.h"
#include "validator/causes/nullable.h"

namespace semproof::causes {
namespace {

/// To this depth the walk goes down at once. Deeper sites wait their turn, so that in a web of
/// references each is reached by a short way.
constexpr std::size_t kMaxEagerDepth = 16;
/// Past these, a change is reported at the deepest site that was reached.
constexpr unsigned kMaxNesting = 300;
constexpr std::size_t kMaxSites = 200'000;

/// The schemas that the old side's own `contains`, or else its other keywords, give to items.
NodeList item_schemas(const Shape& shape, bool of_contains) {
  NodeList found;
  for (const schema::Node* node : shape.nodes()) {
    if (const schema::ArrayKeywords* array = node->keywords().array) {
      found.push_back(of_contains ? array->contains : array->rest);
      append(found, of_contains ? schema::Nodes() : array->prefix);
    }
  }
  std::erase(found, nullptr);
  return found;
}

void compare_items(Survey& survey, Site& site) {
  const std::size_t prefix = std::max(site.before.prefix_length(), site.after.prefix_length());
  for (std::size_t index = 0; index <= prefix; ++index) {
    const bool is_rest = index == prefix;
    survey.visit({.parent = &site,
                  .step = {.to = is_rest ? Step::To::kSomeItem : Step::To::kItem, .index = index},
                  .noun = is_rest ? "an item of " + site.noun
                                  : fmt::format("item {} of {}", index, site.noun),
                  .before = site.before.item(index),
                  .after = site.after.item(index),
                  .company = item_schemas(site.before, true)});
  }
  const schema::Node* old_holder = site.before.holder("contains");
  const schema::Node* new_holder = site.after.holder("contains");
  const auto contained = [](const schema::Node* holder) {
    return holder == nullptr || holder->keywords().array == nullptr
               ? nullptr
               : holder->keywords().array->contains;
  };
  if (contained(old_holder) != nullptr && contained(new_holder) != nullptr) {
    survey.visit({.parent = &site,
                  .step = {.to = Step::To::kSomeItem},
                  .noun = "the item that " + site.noun + " must contain",
                  .before = Shape({contained(old_holder)}),
                  .after = Shape({contained(new_holder)}),
                  .company = item_schemas(site.before, false)});
  }
}

}  // namespace

compare::Access access_of(View view) {
  if (view == View::kDocument) {
    return compare::Access::kAny;
  }
  return view == View::kRequest ? compare::Access::kRequest : compare::Access::kResponse;
}

Survey::Survey(compare::Session& session, Likeness& likeness, const Options& options,
               Precedents* precedents)
    : session(session),
      options(options),
      view(session.view(access_of(options.view),
                        is_in_api() ? compare::Unions::kOverlapping : compare::Unions::kAsWritten)),
      precedents(precedents),
      likeness_(likeness) {}

void Survey::run(const schema::Node& before, const schema::Node& after) {
  visit({.noun = options.noun, .before = Shape({&before}), .after = Shape({&after})});
  for (; !put_off_.empty(); put_off_.pop_front()) {
    expand(*put_off_.front());
  }
  for (const Site& site : sites) {
    exemptions->note_changed(site);
    if (site.before.heads().empty()) {
      continue;
    }
    for (const std::string_view name : (site.original ? *site.original : site).fresh_names) {
      exemptions->add(kNarrowing,
                      {compare::Edit::Action::kForbid, site.before.heads().front(), name});
    }
  }
}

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
    if (!given.is_branch()) {
      exemptions->note_unchanged(given.before, given.after);
    }
    return;
  }
  Site& site = sites.emplace_back(std::move(given));
  site.number = sites.size() - 1;
  site.old_set = set_of(site.before, site.selector);
  site.new_set = set_of(site.after, site.selector);
  if (site.parent != nullptr) {
    site.parent->children.push_back(&site);
    site.depth = site.parent->depth + 1;
    site.company = company_->of(site);
  }
  site.precedent = precedents == nullptr ? nullptr : precedents->find(site);
  if (site.precedent != nullptr) {
    exemptions->borrow(site, site.precedent->exemptions);
    return;
  }
  if ((site.before.types() & site.after.types()) != 0) {
    compare_annotations(*this, site);
  }
  if (!site.is_branch() || site.step.to == Step::To::kConsequence) {
    compare_formats(*this, site);
  }
  std::tuple key(site.before.substance(), site.after.substance(), site.company);
  // Under a discriminator, the same schema may mean more than it does elsewhere.
  if (const auto seen = visited_.find(key); seen != visited_.end() && site.selector.empty()) {
    site.original = seen->second;
    if (!site.is_branch()) {
      exempt_respelt_null(*this, site);  // That one exempts only its own way to these schemas.
    }
    return;
  }
  if (!site.is_branch()) {
    visited_.emplace(std::move(key), &site);
  }
  if (site.depth < kMaxEagerDepth || site.is_branch()) {
    expand(site);
  } else {
    put_off_.push_back(&site);
  }
}

void Survey::expand(Site& site) {
  if (!site.is_branch()) {
    compare_types_and_values(*this, site);
  }
  const schema::Types shared = site.before.types() & site.after.types();
  if (shared == 0 || sites.size() >= kMaxSites || nesting_ == kMaxNesting) {
    return;
  }
  Company company(*this, site);
  Company* outer = std::exchange(company_, &company);
  ++nesting_;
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
  --nesting_;
  company_ = outer;
}

compare::Term Survey::set_of(const Shape& shape, std::string_view selector) {
  return set_under(view, shape, selector);
}

compare::Term Survey::set_under(compare::View reading, const Shape& shape,
                                std::string_view selector) {
  const compare::View kept = session.keeping(reading, selector);
  return session.all(
      mapped(shape.heads(), [&](const schema::Node* head) { return session.of(*head, kept); }));
}

Finding Survey::finding(const Rule& rule, const Site& site,
                        std::initializer_list<std::string_view> keywords, std::string message,
                        std::string_view detail) {
  const Site* placed = &site;
  while (placed->after.heads().empty()) {
    placed = placed->parent;
  }
  const schema::Node* holder = nullptr;
  const auto* keyword = first_of(keywords, [&](std::string_view each) {
    holder = placed->after.holder(each);
    return holder != nullptr;
  });
  Location location = keyword == nullptr ? placed->after.first_of_substance().location()
                                         : holder->location(*keyword);
  Finding result(rule, std::move(location), std::move(message));
  result.identity = detail;
  return result;
}

Suspect& Survey::suspect(Site& site, Finding finding) {
  return suspects.emplace_back(Suspect{&site, std::move(finding)});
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
