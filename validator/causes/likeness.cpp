#include "validator/causes/likeness.h"

#include "validator/base/sequence.h"
#include "validator/base/utf8.h"
#include "validator/causes/judge.h"
#include "validator/regex/pattern.h"

namespace semproof::causes {
namespace {

constexpr unsigned kMaxDepth = 2000;

bool refers(const Value& value) {
  return any_of(value.items(), refers) || any_of(value.members(), [](const Member& member) {
           const std::string& key = member.key;
           return (key.starts_with('$') &&
                   (key == "$ref" || key == "$dynamicRef" || key == "$recursiveRef")) ||
                  refers(member.value);
         });
}

/// Definitions count only through the references that reach them.
bool is_ignored(const Member& member) {
  return member.key == "$defs" || member.key == "definitions" || is_stamp(member);
}

bool written_alike(const Value& before, const Value& after) {
  if (!before.is_object() || !after.is_object()) {
    return before == after;
  }
  const auto counts = [](const Member& member) { return !is_ignored(member); };
  return count_of(before.members(), counts) == count_of(after.members(), counts) &&
         all_of(before.members(), [&](const Member& member) {
           const Value* other = after.find(member.key);
           return is_ignored(member) || (other != nullptr && *other == member.value);
         });
}

}  // namespace

bool is_stamp(const Member& member) {
  const std::string& key = member.key;
  if (!member.value.is_string() && !member.value.is_number()) {
    return false;
  }
  return key == "$id" || key == "id" || key == "version" || key == "$version" ||
         (key.starts_with("x-") && to_lower_ascii(key).ends_with("version"));
}

bool plainly_unchanged(const Value& before, const Value& after) {
  return written_alike(before, after) && !refers(after);
}

bool Likeness::alike(const schema::Node& before, const schema::Node& after) {
  const bool result = compare({&before, &after}, false, 0);
  assumed_.clear();
  return result;
}

bool Likeness::compare(Pair pair, bool texts_equal, unsigned depth) {
  const auto [at, added] = known_.try_emplace(pair, true);
  if (!added) {
    return at->second;
  }
  const std::size_t first_assumed = assumed_.size();
  const bool same = depth < kMaxDepth && pair.first->dialect() == pair.second->dialect() &&
                    (texts_equal || written_alike(pair.first->source(), pair.second->source()));
  if (same && (!refers(pair.second->source()) || compare_parts(pair, depth + 1))) {
    assumed_.push_back(pair);
    return true;
  }
  for (; assumed_.size() > first_assumed; assumed_.pop_back()) {
    known_.erase(assumed_.back());
  }
  at->second = false;
  return false;
}

bool Likeness::compare_parts(Pair pair, unsigned depth) {
  const schema::Keywords& before = pair.first->keywords();
  const schema::Keywords& after = pair.second->keywords();
  const auto same_opaque = [](const schema::Opaque& left, const schema::Opaque& right) {
    return left.identity == right.identity;
  };
  if (!std::equal(before.opaque.begin(), before.opaque.end(), after.opaque.begin(),
                  after.opaque.end(), same_opaque)) {
    return false;
  }
  std::vector<const schema::Node*> old_parts;
  std::vector<const schema::Node*> new_parts;
  schema::append_in_place(before, old_parts);
  schema::append_nested(before, old_parts);
  schema::append_in_place(after, new_parts);
  schema::append_nested(after, new_parts);
  // Parts come in the order of their keys, so pairing by index holds only if that is the same.
  const auto same_order = [&] {
    const auto keys = [](const schema::ObjectKeywords& object) {
      auto names = mapped(object.properties, [](const auto& property) { return property.name; });
      append(names, mapped(object.dependencies, [](const auto& entry) { return entry.name; }));
      return std::pair(names, mapped(object.pattern_properties,
                                     [](const auto& entry) { return entry.pattern->source(); }));
    };
    return before.object == nullptr || after.object == nullptr ||
           keys(*before.object) == keys(*after.object);
  };
  return same_order() &&
         std::equal(old_parts.begin(), old_parts.end(), new_parts.begin(), new_parts.end(),
                    [&](const schema::Node* left, const schema::Node* right) {
                      return compare({left, right}, !holds(before.references, left), depth);
                    });
}

}  // namespace semproof::causes
