#include "gates/traffic/comparison/history.h"

#include <fmt/core.h>

#include <array>

#include "gates/traffic/comparison/formats.h"
#include "gates/traffic/comparison/outcomes.h"
#include "gates/traffic/comparison/rules.h"
#include "ledgers/traffic/har.h"
#include "ledgers/traffic/things.h"
#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"
#include "validator/document/writer.h"

namespace semproof::traffic {
namespace {

constexpr std::size_t kMaxAskers = 64;
constexpr const char* kOnlyToAnother = "the old build showed it only to another identity";

/// `orders/7` and `7/items`, for `/orders/7/items`. Only some of them are things.
std::vector<std::string> names_in_path(std::string_view path) {
  const std::vector<std::string_view> segments = words(path, "/");
  std::vector<std::string> names;
  for (std::size_t at = 1; at < segments.size(); ++at) {
    names.push_back(thing_name(segments[at - 1], segments[at]));
  }
  return names;
}

/// The long ids in a request's query and body.
std::vector<std::string> names_in_arguments(const Exchange& exchange,
                                            const Identifiers& identifiers) {
  return identifiers
      .abstract(exchange.target.substr(exchange.path().size()) + " " + bytes_of(exchange.request))
      .identifiers;
}

/// An id in a request's body.
struct Reference {
  std::string noun;  ///< `queue` for `queue_id`; empty for `ids`.
  std::string id;
};

void add_references(const Value& value, std::string_view name, std::vector<Reference>& found) {
  if (!scalar_text(value).empty() && is_identifier_name(name)) {
    name.remove_suffix(name.ends_with('s') ? 3 : 2);
    found.push_back({to_lower_ascii(trim(name, "_-")), std::string(scalar_text(value))});
  }
  for (const Value& item : value.items()) {
    add_references(item, name, found);
  }
  for (const Member& member : value.members()) {
    add_references(member.value, member.key, found);
  }
}

/// `queues/7` for `queue_id`; for a bare `ids`, a thing of any collection in the path.
std::vector<std::string> names_of(const Reference& reference, std::string_view path) {
  const std::string& noun = reference.noun;
  const auto named = [&](std::string_view collection) {
    return thing_name(collection, reference.id);
  };
  return noun.empty() ? mapped(words(path, "/:"), named)
                      : mapped(std::array{noun, noun + "s", noun + "es",
                                          noun.substr(0, noun.size() - 1) + "ies"},
                               named);
}

/// A field as it was shown, with two of its view, its thing and its asker.
std::uint64_t hash_field(std::uint64_t first, std::uint64_t second, std::string_view field) {
  return hash_combine(hash_combine(first, second), hash_bytes(field));
}

}  // namespace

const History::Thing* History::find(const std::string& name) const {
  const auto found = things_.find(name);
  return found == things_.end() ? nullptr : &found->second;
}

void History::learn_numbers(const Value& value, std::string_view name) {
  if (has_fraction(value)) {
    fractions_.insert(hash_bytes(name));
  }
  for (const Value& item : value.items()) {
    learn_numbers(item, name);
  }
  for (const Member& member : value.members()) {
    learn_numbers(member.value, member.key);
  }
}

bool History::has_shown_fraction(std::string_view name) const {
  return fractions_.contains(hash_bytes(name));
}

void History::show_thing(const std::string& name, const Value& object) {
  Thing& thing = things_[name];
  if ((thing.shown_to & asker_) == 0) {
    for (auto& [other, peers] : peers_) {
      peers |= (thing.shown_to & other) != 0 ? asker_ : 0;
    }
    peers_[asker_] |= thing.shown_to;
  }
  thing.shown_to |= asker_;
  thing.refused_to &= ~asker_;
  thing.last_shown_by = question_;
  // A server may give a deleted thing's counter to the next one.
  thing.is_deleted = thing.is_deleted && !is_write_;
  const std::uint64_t holder = hash_bytes(name);
  std::uint64_t sight = hash_combine(hash_combine(view_, holder), asker_);
  for (const Member& member : object.members()) {
    sight = hash_combine(sight, member.value.is_null() ? 0 : member.key.size());
  }
  // Most rows have been shown like this before.
  if (!shown_fields_.insert(sight).second) {
    return;
  }
  for (const Member& member : object.members()) {
    if (!member.value.is_null()) {
      shown_fields_.insert(hash_field(view_, holder, member.key));
      shown_fields_.insert(hash_field(view_, asker_, member.key));
      shown_fields_.insert(hash_field(asker_, holder, member.key));
    }
  }
}

void History::show(const Value& value, std::string_view collection, bool is_inside_thing) {
  for (const Value& item : value.items()) {
    show(item, collection, is_inside_thing);
  }
  if (!value.is_object()) {
    return;
  }
  const std::string name = thing_name(value, collection);
  if (!name.empty()) {
    show_thing(name, value);
  }
  const bool is_inside = is_inside_thing || !name.empty();
  for (const Member& member : value.members()) {
    show(member.value, is_inside ? member.key : collection, is_inside);
  }
}

void History::witness(const Exchange& before, const std::string& route) {
  if (!before.identity.empty() && askers_.size() < kMaxAskers) {
    askers_.try_emplace(before.identity, Askers{1} << askers_.size());
  }
  const auto known = askers_.find(before.identity);
  asker_ = known == askers_.end() ? 0 : known->second;
  route_ = route;
  view_ = hash_bytes(route + before.target.substr(before.path().size()));
  question_ = hash_combine(hash_bytes(before.target + bytes_of(before.request)), accepted_writes_);
  is_write_ = !asks_for_page(before);
  const std::vector<std::string> names = names_in_path(before.path());
  if (is_refusal(before)) {
    const auto thing = names.empty() ? things_.end() : things_.find(names.back());
    if (before.method == "GET" && thing != things_.end() &&
        (before.status == 403 || before.status == 404)) {
      thing->second.refused_to |= asker_;
    }
    return;
  }
  const std::string_view collection = collection_of(before.path(), noise_.identifiers(true));
  learn_numbers(before.response.json);
  show(before.response.json, collection, false);
  if (before.status == 201 && !before.response.is_json()) {
    if (const std::string id = answered_id(before, collection); !id.empty()) {
      show_thing(thing_name(collection, id), Value());
    }
  }
}

std::uint64_t History::write_of(const Exchange& before) const {
  std::string text = fmt::format("{}\n{} {}\n{}", before.identity, before.method, before.target,
                                 without_boundary(bytes_of(before.request)));
  for (const auto& [name, value] : before.request_headers) {
    text += contains(name, "idempoten") ? "\n" + value : "";
  }
  return hash_bytes(text);
}

History::Made History::made_by(const Exchange& before, const Exchange& after) const {
  return {answered_id(before, collection_of(before.path(), noise_.identifiers(true))),
          answered_id(after, collection_of(after.path(), noise_.identifiers(false)))};
}

void History::conclude(const Exchange& before, const Exchange& after, bool agreed) {
  const std::vector<std::string> names = names_in_path(before.path());
  if (is_write_ && !agreed) {
    has_diverged_ = true;
    std::vector<std::string> touched = names_in_arguments(before, noise_.identifiers(true));
    append(touched, names);
    for (const std::string& name : touched) {
      if (const auto thing = things_.find(name); thing != things_.end()) {
        thing->second.has_diverged = true;
      }
    }
  }
  if (is_refusal(before) || before.status == 0) {
    return;
  }
  accepted_routes_.insert(route_);
  if (!is_write_) {
    read_paths_.emplace(before.path());
    return;
  }
  ++accepted_writes_;
  if (before.method == "DELETE" && !names.empty()) {
    Thing& thing = things_[names.back()];
    thing.is_deleted = true;
    thing.has_diverged = !agreed;
  } else if (Made made = agreed ? made_by(before, after) : Made();
             !made.before.empty() && !made.after.empty()) {
    writes_[write_of(before)] = std::move(made);
  }
}

bool History::has_diverged(const std::string& thing) const {
  const Thing* known = find(thing);
  return has_diverged_ &&
         (known == nullptr || known->has_diverged || noise_.counterpart(thing, true) == nullptr);
}

std::optional<History::Exposure> History::exposure_of_request(const Exchange& before) const {
  const std::vector<std::string> in_path = names_in_path(before.path());
  std::vector<std::string> names = names_in_arguments(before, noise_.identifiers(true));
  append(names, in_path);
  // Otherwise the 404 may mean no more than that the old build lacks the route.
  const bool has_route = accepted_routes_.contains(route_);
  // A second DELETE may well succeed, and a PUT may make the thing anew.
  const bool needs_thing = before.method != "DELETE" && before.method != "PUT";
  for (auto name = names.rbegin(); name != names.rend(); ++name) {
    const Thing* thing = find(*name);
    const bool is_target = !in_path.empty() && *name == in_path.back();
    if (thing == nullptr || (!has_route && !is_target)) {
      continue;
    }
    if (thing->has_diverged || (thing->is_deleted && !needs_thing)) {
      return std::nullopt;
    }
    if (thing->is_deleted) {
      return Exposure{&kDeletedReadable, "it was deleted"};
    }
    if (asker_ != 0 ? (thing->shown_to & asker_) == 0 : has_route && is_target) {
      return Exposure{&kAccessOpened, kOnlyToAnother};
    }
    // Below another parent it was never there.
    const bool has_parent =
        count_of(in_path, [&](const std::string& each) { return find(each) != nullptr; }) > 1;
    if (is_target && has_route && !is_write_ &&
        (!has_parent || read_paths_.contains(std::string(before.path())))) {
      return Exposure{&kDeletedReadable, "the old build no longer showed it"};
    }
  }
  if (!is_write_ && !has_diverged_ && read_paths_.contains(std::string(before.path())) &&
      before.target == before.path()) {
    return Exposure{&kAccessOpened, "the old build has it, and hid it from this request"};
  }
  return std::nullopt;
}

bool History::is_of_strangers(const Thing& thing) const {
  const auto peers = peers_.find(asker_);
  return peers == peers_.end() || (thing.shown_to & ~peers->second) != 0;
}

std::optional<History::Exposure> History::exposure_of_reference(const Exchange& before,
                                                                const Value& refusal) const {
  std::vector<Reference> references;
  add_references(before.request.json, "", references);
  const std::string said = to_lower_ascii(to_json(refusal));
  for (const Reference& reference : references) {
    // A refusal that names neither the member nor the id may be about any other member.
    const bool is_named = (!reference.noun.empty() && contains(said, reference.noun)) ||
                          holds(words(said, " \"\\'`,:.[]{}"), to_lower_ascii(reference.id));
    for (const std::string& name : names_of(reference, before.path())) {
      const Thing* thing = is_named && asker_ != 0 ? find(name) : nullptr;
      if (thing != nullptr && !thing->has_diverged && !thing->is_deleted && thing->shown_to != 0 &&
          (thing->shown_to & asker_) == 0 && is_of_strangers(*thing)) {
        return Exposure{&kAccessOpened,
                        fmt::format("the old build showed {} only to another identity", name)};
      }
    }
  }
  return std::nullopt;
}

std::optional<History::Exposure> History::exposure_of_row(const Row& row) const {
  const std::string* paired = noise_.counterpart(row.thing, false);
  // Until the builds diverge, they count alike.
  const Thing* thing =
      paired != nullptr ? find(*paired) : (has_diverged_ ? nullptr : find(row.thing));
  if (thing == nullptr || thing->has_diverged) {
    return std::nullopt;
  }
  if (thing->is_deleted) {
    return Exposure{&kDeletedReadable, "it was deleted"};
  }
  if (asker_ == 0 || thing->shown_to == 0 || (thing->shown_to & asker_) != 0) {
    return std::nullopt;
  }
  // A colleague's row may only have been on the next page. It was hidden if the old build refused
  // it, listed it for another in answer to the same request, or shows the two nothing in common.
  if ((thing->refused_to & asker_) != 0 || thing->last_shown_by == question_ ||
      is_of_strangers(*thing)) {
    return Exposure{&kAccessOpened, kOnlyToAnother};
  }
  return std::nullopt;
}

std::optional<History::Exposure> History::exposure_of_field(const std::string& thing,
                                                            std::string_view field) const {
  const std::uint64_t holder = hash_bytes(thing);
  if (asker_ == 0 || thing.empty() || is_write_ || has_diverged(thing) ||
      !shown_fields_.contains(hash_field(view_, holder, field)) ||
      shown_fields_.contains(hash_field(view_, asker_, field)) ||
      shown_fields_.contains(hash_field(asker_, holder, field))) {
    return std::nullopt;
  }
  return Exposure{&kAccessOpened, kOnlyToAnother};
}

std::optional<Difference> History::repeated_write(const Exchange& before,
                                                  const Exchange& after) const {
  const auto first =
      is_write_ && !is_refusal(after) ? writes_.find(write_of(before)) : writes_.end();
  if (first == writes_.end()) {
    return std::nullopt;
  }
  const Made again = made_by(before, after);
  const bool old_made_nothing =
      is_refusal(before) ? before.status == 400 || before.status == 409 || before.status == 422
                         : again.before == first->second.before;
  if (!old_made_nothing || again.after.empty() || again.after == first->second.after) {
    return std::nullopt;
  }
  return Difference{
      .rule = &kWriteRepeated,
      .effect = Effect::kNarrowing,
      .level = Level::kMajor,
      .what = "the same write sent again",
      .before = is_refusal(before) ? outcome_of(before) : "the first thing, " + again.before,
      .after = fmt::format("a second thing, {} beside {}", again.after, first->second.after),
      .topics = {{Topic::Kind::kFormat, "repeated write"}},
      .without_repeat = WithoutRepeat::kAnotherValue};
}

}  // namespace semproof::traffic
