#include "validator/causes/likeness.h"

#include <map>
#include <vector>

#include "validator/base/hash.h"
#include "validator/base/sequence.h"
#include "validator/base/utf8.h"
#include "validator/causes/judge.h"
#include "validator/regex/pattern.h"
#include "validator/schema/referents.h"

namespace semproof::causes {
namespace {

bool refers(const Value& value) {
  return any_of(value.items(), refers) || any_of(value.members(), [](const Member& member) {
           const std::string& key = member.key;
           return (key.starts_with('$') &&
                   (key == "$ref" || key == "$dynamicRef" || key == "$recursiveRef")) ||
                  refers(member.value);
         });
}

/// Where `properties` is a `$ref`, the reference stands in the place of a schema.
bool may_refer(const schema::Node& node) {
  return node.source().is_string() || refers(node.source());
}

/// Most schemas are a few scalars, which are quicker to compare again than to remember.
bool is_flat(const schema::Node& node) {
  const auto is_nested = [](const Member& member) {
    return member.value.is_object() || member.value.is_array();
  };
  return !any_of(node.source().members(), is_nested) && !may_refer(node);
}

/// For two that are written alike. No edge of the graph follows the references in that keyword.
bool content_schemas_alike(const schema::Node& before, const schema::Node& after) {
  const Value* content = after.source().find("contentSchema");
  return content == nullptr ||
         schema::hash_of_referents(before, before.source()["contentSchema"]) ==
             schema::hash_of_referents(after, *content);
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

using NodeList = std::vector<const schema::Node*>;

NodeList parts_of(const schema::Keywords& keywords) {
  NodeList parts;
  schema::append_in_place(keywords, parts);
  schema::append_nested(keywords, parts);
  return parts;
}

/// Parts come in the order of their keys, so pairing by index holds only if that is the same.
bool pair_by_index(const schema::Keywords& before, const schema::Keywords& after) {
  const auto same_opaque = [](const schema::Opaque& left, const schema::Opaque& right) {
    return left.identity == right.identity;
  };
  const auto keys = [](const schema::ObjectKeywords& object) {
    auto names = mapped(object.properties, [](const auto& property) { return property.name; });
    append(names, mapped(object.dependencies, [](const auto& entry) { return entry.name; }));
    return std::pair(names, mapped(object.pattern_properties,
                                   [](const auto& entry) { return entry.pattern->source(); }));
  };
  return std::equal(before.opaque.begin(), before.opaque.end(), after.opaque.begin(),
                    after.opaque.end(), same_opaque) &&
         (before.object == nullptr || after.object == nullptr ||
          keys(*before.object) == keys(*after.object));
}

/// `holders` has, for the verdict on each pair, the verdicts on the pairs that hold it.
void spread_unlikeness(const std::multimap<bool*, bool*>& holders) {
  std::vector<bool*> unlike;
  for (const auto& [part, holder] : holders) {
    if (!*part && std::exchange(*holder, false)) {
      unlike.push_back(holder);
    }
  }
  while (!unlike.empty()) {
    const auto [first, last] = holders.equal_range(unlike.back());
    unlike.pop_back();
    for (auto at = first; at != last; ++at) {
      if (std::exchange(*at->second, false)) {
        unlike.push_back(at->second);
      }
    }
  }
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

std::size_t Likeness::PairHash::operator()(const Pair& pair) const {
  const std::hash<const schema::Node*> hash;
  return hash_combine(hash(pair.first), hash(pair.second));
}

// Every pair that the two lead to is taken as alike, until its own text or one of its parts is not.
bool Likeness::alike(const schema::Node& before, const schema::Node& after) {
  if (is_flat(after)) {
    return before.dialect() == after.dialect() && written_alike(before.source(), after.source());
  }
  struct Open {
    Pair pair;
    bool* is_alike;
    bool texts_equal;
  };
  std::vector<Open> pending;
  const auto meet = [&](Pair pair, bool texts_equal) {
    const auto [at, added] = known_.try_emplace(pair, true);
    if (added) {
      pending.push_back({pair, &at->second, texts_equal});
    }
    return &at->second;
  };
  const bool* result = meet({&before, &after}, false);
  std::multimap<bool*, bool*> holders;
  while (!pending.empty()) {
    const auto [pair, is_alike, texts_equal] = pending.back();
    pending.pop_back();
    const auto [old, now] = pair;
    *is_alike = old->dialect() == now->dialect() &&
                (texts_equal || written_alike(old->source(), now->source()));
    if (!*is_alike || !may_refer(*now)) {
      continue;
    }
    const NodeList old_parts = parts_of(old->keywords());
    const NodeList new_parts = parts_of(now->keywords());
    *is_alike = old_parts.size() == new_parts.size() &&
                pair_by_index(old->keywords(), now->keywords()) &&
                content_schemas_alike(*old, *now);
    for (std::size_t index = 0; *is_alike && index < old_parts.size(); ++index) {
      const bool is_inline = !holds(old->keywords().references, old_parts[index]);
      if (!is_inline || may_refer(*new_parts[index])) {
        holders.emplace(meet({old_parts[index], new_parts[index]}, is_inline), is_alike);
      }
    }
  }
  spread_unlikeness(holders);
  return *result;
}

}  // namespace semproof::causes
