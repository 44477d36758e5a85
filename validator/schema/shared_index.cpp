#include "validator/schema/shared_index.h"

#include "validator/base/sequence.h"
#include "validator/schema/uri.h"

namespace semproof::schema {
namespace {

bool declares(const Value& value, std::string_view id_keyword, bool is_root) {
  const auto is_identifier = [&](const Member& member) {
    const std::string& key = member.key;
    if (key == id_keyword || key == "$id" || key == "$schema") {
      const bool names_anchor = !split_fragment(member.value.as_string()).fragment.empty();
      return member.value.is_string() && (!is_root || names_anchor);
    }
    return key == "$anchor" || key == "$dynamicAnchor" || key == "$recursiveAnchor";
  };
  return any_of(value.items(),
                [&](const Value& item) { return declares(item, id_keyword, false); }) ||
         any_of(value.members(), [&](const Member& member) {
           return is_identifier(member) || declares(member.value, id_keyword, false);
         });
}

}  // namespace

SharedIndex::Members index_members(const Value& object) {
  SharedIndex::Members members(object.members().size());
  for (const Member& member : object.members()) {
    members.emplace(member.key, &member.value);
  }
  return members;
}

const SharedIndex::Members& SharedIndex::members(const std::shared_ptr<const Document>& document,
                                                 const Value& object) {
  const std::scoped_lock lock(mutex_);
  const auto [at, added] = entries_[document].members.try_emplace(&object);
  if (added) {
    at->second = index_members(object);
  }
  return at->second;
}

bool SharedIndex::may_declare_identifiers(const std::shared_ptr<const Document>& document,
                                          std::string_view id_keyword) {
  const std::scoped_lock lock(mutex_);
  const auto [at, added] = entries_[document].declares.try_emplace(id_keyword);
  if (added) {
    at->second = declares(document->root, id_keyword, true);
  }
  return at->second;
}

}  // namespace semproof::schema
