#include "validator/compare/lower/readings.h"

#include <algorithm>

#include "validator/base/sequence.h"
#include "validator/compare/lower/discriminator.h"
#include "validator/schema/node.h"

namespace semproof::compare {

Readings::Readings(Constants& constants) : constants_(constants) {
  for (const Unions unions : {Unions::kAsWritten, Unions::kDiscriminated, Unions::kOverlapping}) {
    for (const Access access : {Access::kAny, Access::kRequest, Access::kResponse}) {
      entries_.push_back({access, unions, plain(access, unions)});
    }
  }
}

Reading Readings::plain(Access access, Unions unions) {
  return static_cast<Reading>(access) + (3 * static_cast<Reading>(unions));
}

Reading Readings::add_view(Reading base, std::unordered_map<const schema::Node*, Edits> edits) {
  const auto view = static_cast<Reading>(entries_.size());
  entries_.push_back(
      {entries_[base].access, entries_[base].unions, view, {}, {}, std::move(edits)});
  return view;
}

Reading Readings::with_names(Reading reading, Names withheld, Names kept) {
  if (withheld.empty() && kept.empty()) {
    return reading;
  }
  const Entry& outer = entries_[reading];
  append(withheld, outer.withheld);
  append(kept, outer.kept);
  sort_distinct(withheld);
  sort_distinct(kept);
  std::erase_if(withheld, [&](Constant name) { return holds(kept, name); });
  const auto [at, added] =
      by_names_.try_emplace({outer.view, withheld, kept}, static_cast<Reading>(entries_.size()));
  if (added) {
    entries_.push_back(
        Entry{outer.access, outer.unions, outer.view, std::move(withheld), std::move(kept)});
  }
  return at->second;
}

std::string_view Readings::selector(const schema::Node& schema) {
  if (schema.keywords().one_of.empty() && schema.keywords().any_of.empty()) {
    return selector_of(schema);
  }
  const auto [at, added] = selectors_.try_emplace(&schema);
  if (added) {
    at->second = selector_of(schema);
  }
  return at->second;
}

Reading Readings::entering(Reading reading, const schema::Node& schema) {
  if (entries_[reading].access == Access::kAny) {
    return reading;
  }
  Names withheld;
  Names kept;
  objects_.assign(1, &schema);
  add_parts(objects_);
  for (const schema::Node* part : objects_) {
    if (const std::string_view name = selector(*part); !name.empty()) {
      kept.push_back(constants_.of_string(name));
    }
    const schema::ObjectKeywords* object = part->keywords().object;
    if (object == nullptr) {
      continue;
    }
    for (const schema::Property& property : object->properties) {
      if (withholds(reading, *property.schema)) {
        withheld.push_back(constants_.of_string(property.name));
      }
    }
  }
  return with_names(reading, std::move(withheld), std::move(kept));
}

Reading Readings::keeping(Reading reading, std::string_view name) {
  return name.empty() ? reading : with_names(reading, {}, {constants_.of_string(name)});
}

bool Readings::excuses(Reading reading, const schema::Node& schema, Constant name) {
  const Names& withheld = entries_[reading].withheld;
  if (!std::binary_search(withheld.begin(), withheld.end(), name)) {
    return false;
  }
  excused_.emplace(outermost(reading), &schema, name);
  return true;
}

bool Readings::withholds(Reading reading, const schema::Node& property) {
  const Access access = entries_[reading].access;
  if (access == Access::kAny) {
    return false;
  }
  const std::string_view keyword = access == Access::kRequest ? "readOnly" : "writeOnly";
  properties_.assign(1, &property);
  add_parts(properties_);
  return any_of(properties_, [keyword](const schema::Node* part) {
    return part->source()[keyword].as_boolean();
  });
}

bool Readings::keeps(Reading reading, const schema::Property& property) {
  if (!holds(entries_[reading].kept, constants_.of_string(property.name))) {
    return false;
  }
  kept_.emplace(outermost(reading), property.schema);
  return true;
}

bool Readings::is_exclusive(Reading reading, const schema::Node& schema) {
  const Unions unions = entries_[reading].unions;
  if (unions == Unions::kAsWritten || !selector(schema).empty()) {
    return unions == Unions::kAsWritten;
  }
  has_relaxed_a_union_ = has_relaxed_a_union_ || unions == Unions::kOverlapping;
  return unions == Unions::kDiscriminated;
}

bool Readings::is_raw_bytes(Reading reading, const schema::Node& schema) const {
  const schema::Keywords& keywords = schema.keywords();
  return entries_[reading].access != Access::kAny && keywords.types == schema::kAllTypes &&
         schema.source()["contentMediaType"].is_string() && keywords.object == nullptr &&
         keywords.array == nullptr && keywords.references.empty() && keywords.all_of.empty() &&
         keywords.any_of.empty() && keywords.one_of.empty();
}

const Edits& Readings::edits(Reading reading, const schema::Node& schema) const {
  static const Edits kNone;
  const auto& by_schema = entries_[outermost(reading)].edits;
  const auto at = by_schema.find(&schema);
  return at == by_schema.end() ? kNone : at->second;
}

}  // namespace semproof::compare
