// Changes to the members of an object.

#include <fmt/core.h>

#include <unordered_set>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/spelling.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/causes/rules.h"
#include "validator/causes/survey.h"
#include "validator/regex/pattern.h"

namespace semproof::causes {
namespace {

using compare::Edit;
using compare::Term;
using Names = std::vector<std::string_view>;
using Objects = std::vector<const schema::ObjectKeywords*>;

/// With more new names than this, a removed one is not searched for among them.
constexpr std::size_t kMaxRenameCandidates = 200;

Objects objects_of(const NodeList& nodes) {
  Objects objects = mapped(nodes, [](const schema::Node* node) { return node->keywords().object; });
  std::erase(objects, nullptr);
  return objects;
}

bool matches_a_pattern(const schema::ObjectKeywords& object, std::string_view name) {
  return any_of(object.pattern_properties, [name](const schema::PatternProperty& entry) {
    return entry.pattern->matches(name) != regex::Match::kNo;
  });
}

/// What some schemas say of the names of one object.
class Context {
 public:
  Context(const NodeList& own, const NodeList& around) : objects_(objects_of(own)) {
    append(objects_, objects_of(around));
  }

  [[nodiscard]] const Objects& objects() const { return objects_; }

  bool declares(std::string_view name) {
    if (objects_.size() <= kFewObjects) {
      return any_of(objects_, [name](auto* object) { return object->property(name) != nullptr; });
    }
    if (!declared_) {
      declared_.emplace();
      for (const schema::ObjectKeywords* object : objects_) {
        for (const schema::Property& property : object->properties) {
          declared_->insert(property.name);
        }
      }
    }
    return declared_->contains(name);
  }

  bool has_pattern_for(std::string_view name) {
    index_mentions();
    return any_of(patterned_, [name](auto* object) { return matches_a_pattern(*object, name); });
  }

  /// Whether it is declared, required, matched by a pattern or named in a dependency.
  bool mentions(std::string_view name) {
    return declares(name) || has_pattern_for(name) || mentioned_->contains(name);
  }

 private:
  static constexpr std::size_t kFewObjects = 8;

  void index_mentions() {
    if (mentioned_) {
      return;
    }
    mentioned_.emplace();
    for (const schema::ObjectKeywords* object : objects_) {
      mentioned_->insert(object->required.begin(), object->required.end());
      for (const schema::Dependency& dependency : object->dependencies) {
        mentioned_->insert(dependency.name);
        mentioned_->insert(dependency.required.begin(), dependency.required.end());
      }
      if (!object->pattern_properties.empty()) {
        patterned_.push_back(object);
      }
    }
  }

  Objects objects_;
  Objects patterned_;
  std::optional<std::unordered_set<std::string_view>> declared_;
  std::optional<std::unordered_set<std::string_view>> mentioned_;
};

const std::unordered_set<std::string_view>& names_declared_after(Site& site) {
  if (!site.declared_after) {
    site.declared_after.emplace();
    for (const schema::ObjectKeywords* object : objects_of(site.after.closure())) {
      for (const schema::Property& property : object->properties) {
        site.declared_after->insert(property.name);
      }
    }
  }
  return *site.declared_after;
}

class PropertyComparison {
 public:
  PropertyComparison(Survey& survey, Site& site)
      : survey_(survey),
        session_(survey.session),
        site_(site),
        old_names_(site.before.declared()),
        new_names_(site.after.declared()),
        old_required_(set_of(site.before.required())),
        new_required_(set_of(site.after.required())),
        old_context_(site.before.closure(), site.around_before),
        new_context_(site.after.closure(), site.around_after),
        company_(site.company, {}),
        selectors_{site.selector, survey.is_in_api() ? site.before.selector() : "",
                   survey.is_in_api() ? site.after.selector() : ""} {}

  void run() {
    site_.is_wide =
        site_.is_wide || std::max({old_names_.size(), new_names_.size(), old_required_.size(),
                                   new_required_.size()}) >= kWideSite;
    exempt_fresh_names();
    for (const std::string_view name : new_names_) {
      if (site_.before.declaration(name) == nullptr && !old_context_.declares(name)) {
        added_.push_back(name);
      }
    }
    for (const std::string_view name : old_names_) {
      if (site_.after.declaration(name) == nullptr) {
        compare_undeclared(name);
      }
    }
    const std::unordered_set<std::string_view> is_added = set_of(added_);
    for (const std::string_view name : new_names_) {
      is_added.contains(name) ? compare_added(name) : compare_kept(name);
    }
    compare_required(kNarrowing, site_.after, old_required_);
    compare_required(kWidening, site_.before, new_required_);
    compare_patterns();
    compare_other_members();
  }

 private:
  static std::unordered_set<std::string_view> set_of(const Names& names) {
    return {names.begin(), names.end()};
  }

  bool accepts_every(const schema::Node* node, Term values) {
    return node == nullptr ||
           session_.decide(session_.minus(values, session_.of(*node, survey_.view))) ==
               compare::Outcome::kEmpty;
  }

  /// Whether the old side types the names that it does not declare, or restricts them.
  bool restricted_others() {
    const auto types = [this](const schema::Node* node) {
      return node != nullptr && Shape({node}).types() != 0 && !accepts_every(node, {});
    };
    if (!restricted_others_) {
      restricted_others_ =
          any_of(old_context_.objects(), [&](const schema::ObjectKeywords* object) {
            return types(object->additional) || types(object->unevaluated) ||
                   !accepts_every(object->names, session_.type(schema::kStringType));
          });
    }
    return *restricted_others_;
  }

  bool is_fresh(std::string_view name) {
    return !old_context_.mentions(name) && !company_.mentions(name) && !restricted_others();
  }

  void exempt_fresh_names() {
    for (const schema::ObjectKeywords* object : objects_of(site_.after.declaring())) {
      for (const schema::Property& property : object->properties) {
        if (is_fresh(property.name)) {
          site_.fresh_names.push_back(property.name);
        }
      }
    }
    sort_distinct(site_.fresh_names);
    // In a `oneOf`, typing a name also keeps a value from matching that branch as a second one.
    for (const schema::Node* node : site_.fresh_names.empty() ? NodeList() : site_.after.nodes()) {
      const schema::ObjectKeywords* object = node->keywords().object;
      for (const schema::Property& property :
           object == nullptr ? std::span<const schema::Property>() : object->properties) {
        if (is_known_fresh(property.name)) {
          edit(kWidening, Edit::Action::kUntype, node, property.name);
        }
      }
    }
  }

  [[nodiscard]] bool is_known_fresh(std::string_view name) const {
    return std::binary_search(site_.fresh_names.begin(), site_.fresh_names.end(), name);
  }

  void edit(Direction direction, Edit::Action action, const schema::Node* node,
            std::string_view name) {
    survey_.exemptions->add(direction, {action, node, name});
  }

  bool is_withheld(const Shape& shape, std::string_view name) {
    const std::string_view own_selector = selectors_.at(&shape == &site_.before ? 1 : 2);
    return survey_.is_in_api() && name != selectors_[0] && name != own_selector &&
           any_of(objects_of(shape.nodes()), [&](const schema::ObjectKeywords* object) {
             return object->property(name) &&
                    session_.withholds(survey_.view, *object->property(name));
           });
  }

  /// Objects with the same names are taken for copies of one definition.
  Suspect& suspect(const Rule& rule, std::string_view name, std::string message,
                   std::string_view keyword) {
    if (shape_hash_ == 0) {
      for (const std::string_view old_name : old_names_) {
        shape_hash_ += hash_bytes(old_name);
      }
    }
    Finding finding = Survey::finding(rule, site_, {keyword}, std::move(message),
                                      fmt::format("{} in {}", name, to_hex(shape_hash_)));
    if (const schema::Node* declaration = site_.after.declaration(name);
        declaration != nullptr && keyword == "properties") {
      finding.location = declaration->location();
    }
    reported_.insert(name);
    return survey_.suspect(site_, std::move(finding));
  }

  Term lacking(std::string_view name) {
    return session_.minus(session_.type(schema::kObjectType), session_.member(name));
  }

  std::string rename_hint(std::string_view name) {
    if (added_.size() > kMaxRenameCandidates) {
      return "";
    }
    const std::string lower = to_lower_ascii(name);
    const std::string_view* like = first_of(added_, [&](std::string_view other) {
      const std::string text = to_lower_ascii(other);
      return std::min(text.size(), lower.size()) > 2 &&
             (contains(text, lower) || contains(lower, text));
    });
    const std::optional<std::string> near =
        like != nullptr ? std::optional(std::string(*like)) : nearest_name(name, added_);
    return near ? fmt::format(" (renamed to `{}`?)", *near) : "";
  }

  void report_gone(const Rule& rule, std::string_view name, std::string_view what) {
    Suspect& gone =
        suspect(rule, name, fmt::format("`{}` {}{}", name, what, rename_hint(name)), "properties");
    if (Value marks = site_.before.member(name).lifecycle(); marks.is_object()) {
      gone.finding.fields.set("lifecycle", std::move(marks));
    }
    gone.finding.before = old_required_.contains(name) ? "required" : "optional";
    gone.finding.after = &rule == &kPropertyRemoved ? "undeclared" : "refused";
    gone.claims[kNarrowing] = {session_.member(name), Standing::kAlways, name};
    gone.claims[kWidening] = {old_required_.contains(name) ? lacking(name) : session_.member(name),
                              Standing::kAlways, name};
    // Branches are paired by a guess, so a name that another still declares needs a witness.
    Site* whole = &site_;
    while (whole->is_branch()) {
      whole = whole->parent;
    }
    if (whole == &site_ || !names_declared_after(*whole).contains(name)) {
      gone.without_witness = kNarrowing;
    }
  }

  void descend(std::string_view name, Shape before, Shape after) {
    survey_.descend(site_, {.to = Step::To::kMember, .name = name}, ticked(name), std::move(before),
                    std::move(after));
  }

  void compare_undeclared(std::string_view name) {
    if (is_withheld(site_.before, name)) {
      // It was never sent in this direction, so nobody can miss it.
      site_.explained[kWidening] = true;
      reported_.insert(name);
      if (!site_.after.heads().empty()) {
        edit(kWidening, Edit::Action::kForbid, site_.after.heads().front(), name);
      }
    } else if (new_context_.declares(name)) {
      return;
    } else if (site_.before.member(name).types() == 0 || new_context_.has_pattern_for(name)) {
      descend(name, site_.before.member(name), site_.after.member(name));
    } else {
      report_gone(kPropertyRemoved, name, "was removed");
    }
  }

  void compare_kept(std::string_view name) {
    if (site_.before.declaration(name) == nullptr) {
      return;
    }
    const bool was_sent = !is_withheld(site_.before, name);
    const bool is_sent = !is_withheld(site_.after, name);
    Shape before = site_.before.member(name);
    Shape after = site_.after.member(name);
    if (was_sent == is_sent && survey_.is_unchanged(before, after)) {
      survey_.exemptions->note_unchanged(before, after);
      return;
    }
    const bool existed = was_sent && before.types() != 0;
    const bool exists = is_sent && after.types() != 0;
    if (existed && !exists) {
      const std::string_view now =
          survey_.options.view == View::kRequest ? "is now read-only" : "is now write-only";
      report_gone(kPropertyRetired, name, is_sent ? "was retired" : now);
    } else if (!was_sent && exists && survey_.options.view == View::kResponse) {
      // The name is not new, and the promise was that it never leaves the server.
      suspect(kPropertyAdded, name, fmt::format("`{}` is no longer write-only", name), "properties")
          .claims[kWidening] = {session_.member(name), Standing::kByRole, name};
    } else if (!existed && exists) {
      compare_added(name);
    } else if (was_sent && is_sent) {
      descend(name, std::move(before), std::move(after));
    }
  }

  void compare_added(std::string_view name) {
    const bool fresh = is_known_fresh(name);
    if (is_withheld(site_.after, name)) {
      site_.explained[kNarrowing] = true;
      return;
    }
    const bool retired = site_.after.member(name).types() == 0;
    const bool required = new_required_.contains(name) && !old_required_.contains(name);
    std::string_view what = required ? "was added, and is required" : "was added";
    what = retired ? "is now refused" : what;
    Suspect& added = suspect(required ? kRequiredAdded : kPropertyAdded, name,
                             fmt::format("`{}` {}", name, what), "properties");
    added.finding.level = Level::kMinor;
    added.finding.before = "undeclared";
    added.finding.after = new_required_.contains(name) ? "required" : "optional";
    const bool harmless = fresh && !survey_.options.strict && !site_.before.heads().empty();
    added.claims[kNarrowing] =
        required
            ? Claim{lacking(name)}
            : Claim{session_.member(name), harmless ? Standing::kNever : Standing::kByRole, name};
    const bool was_refused = site_.before.member(name).types() == 0 || !restricted_others();
    added.claims[kWidening] = {session_.member(name),
                               was_refused ? Standing::kNever : Standing::kByRole, name};
    added.without_witness = retired ? std::nullopt : std::optional(kWidening);
    for (const schema::Node* node : was_refused ? site_.before.nodes() : NodeList()) {
      edit(kWidening, Edit::Action::kAdmit, node, name);
    }
    if (site_.before.declaration(name) != nullptr && !site_.after.heads().empty() && !required) {
      edit(kWidening, Edit::Action::kForbid, site_.after.heads().front(), name);
    }
  }

  void compare_required(Direction direction, const Shape& stricter,
                        const std::unordered_set<std::string_view>& other) {
    const bool narrows = direction == kNarrowing;
    for (const std::string_view name : stricter.required()) {
      if (other.contains(name) || reported_.contains(name) || is_withheld(stricter, name)) {
        continue;
      }
      Suspect& changed =
          suspect(narrows ? kRequiredAdded : kRequiredRemoved, name,
                  fmt::format("`{}` is {} required", name, narrows ? "now" : "no longer"),
                  narrows ? "required" : "properties");
      changed.finding.before = narrows ? "optional" : "required";
      changed.finding.after = narrows ? "required" : "optional";
      changed.claims[direction] = {lacking(name)};
    }
  }

  void compare_patterns() {
    std::map<std::string_view, std::pair<const regex::Pattern*, std::array<NodeList, 2>>> patterns;
    std::array<NodeList, 2> names;
    for (const std::size_t side : {0, 1}) {
      for (const auto* object : objects_of((side == 0 ? site_.before : site_.after).nodes())) {
        names.at(side).push_back(object->names);
        for (const schema::PatternProperty& entry : object->pattern_properties) {
          patterns[entry.pattern->source()].first = entry.pattern;
          patterns[entry.pattern->source()].second.at(side).push_back(entry.schema);
        }
      }
    }
    for (const auto& [source, entry] : patterns) {
      const auto& [before, after] = entry.second;
      survey_.descend(site_,
                      {.to = Step::To::kSomeMember, .names = session_.matching(*entry.first)},
                      fmt::format("a property of {} that matches `{}`", site_.noun, source),
                      before.empty() ? site_.before.other_members() : Shape(before),
                      after.empty() ? site_.after.other_members() : Shape(after));
    }
    survey_.descend(site_, {.to = Step::To::kSomeName}, "a key of " + site_.noun, Shape(names[0]),
                    Shape(names[1]));
  }

  void compare_other_members() {
    Site inner{.parent = &site_,
               .noun = "a value of " + site_.noun,
               .before = site_.before.other_members(),
               .after = site_.after.other_members(),
               .holds_other_members = true};
    if (survey_.is_unchanged(inner.before, inner.after)) {
      survey_.exemptions->note_unchanged(inner.before, inner.after);
      return;
    }
    std::vector<Term> undeclared;
    for (const Objects* objects : {&old_context_.objects(), &new_context_.objects()}) {
      append(undeclared, mapped(*objects, [&](auto* o) { return session_.additional_names(*o); }));
    }
    inner.step = {.to = Step::To::kSomeMember, .names = session_.all(undeclared)};
    survey_.visit(std::move(inner));
  }

  Survey& survey_;
  compare::Session& session_;
  Site& site_;
  Names old_names_;
  Names new_names_;
  std::unordered_set<std::string_view> old_required_;
  std::unordered_set<std::string_view> new_required_;
  Context old_context_;
  Context new_context_;
  Context company_;
  /// The discriminators, which are always sent: of the union around, the old side and the new.
  std::array<std::string_view, 3> selectors_;
  Names added_;
  std::unordered_set<std::string_view> reported_;
  std::optional<bool> restricted_others_;
  std::uint64_t shape_hash_ = 0;
};

}  // namespace

void compare_properties(Survey& survey, Site& site) { PropertyComparison(survey, site).run(); }

}  // namespace semproof::causes
