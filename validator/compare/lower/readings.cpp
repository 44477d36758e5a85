#include "validator/compare/lower/readings.h"

#include <algorithm>

#include "validator/schema/node.h"

namespace semproof::compare {

Readings::Readings(Constants& constants) : constants_(constants) {
  for (const Access access : {Access::kAny, Access::kRequest, Access::kResponse}) {
    entries_.push_back({access, static_cast<Reading>(access)});
  }
}

Reading Readings::add_view(Access access, std::span<const NameEdit> edits) {
  if (edits.empty()) {
    return static_cast<Reading>(access);
  }
  const auto view = static_cast<Reading>(entries_.size());
  Entry& entry = entries_.emplace_back(Entry{access, view});
  for (const NameEdit& edit : edits) {
    Edits& of_schema = entry.edits[edit.schema];
    (edit.admits ? of_schema.admitted : of_schema.forbidden)
        .push_back(constants_.of_string(edit.name));
  }
  return view;
}

Reading Readings::entering(Reading reading, const schema::Node& schema) {
  if (entries_[reading].access == Access::kAny) {
    return reading;
  }
  std::vector<Constant> withheld;
  for (const schema::Node* part : always_with(schema, objects_)) {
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
  if (withheld.empty()) {
    return reading;
  }
  const Entry& outer = entries_[reading];
  withheld.insert(withheld.end(), outer.withheld.begin(), outer.withheld.end());
  std::sort(withheld.begin(), withheld.end());
  withheld.erase(std::unique(withheld.begin(), withheld.end()), withheld.end());
  const auto [at, added] =
      by_withheld_.try_emplace({outer.view, withheld}, static_cast<Reading>(entries_.size()));
  if (added) {
    entries_.push_back(Entry{outer.access, outer.view, std::move(withheld)});
  }
  return at->second;
}

bool Readings::excuses(Reading reading, const schema::Node& schema, Constant name) {
  const std::vector<Constant>& withheld = entries_[reading].withheld;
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
  const std::vector<const schema::Node*>& parts = always_with(property, properties_);
  return std::any_of(parts.begin(), parts.end(), [keyword](const schema::Node* part) {
    return part->source()[keyword].as_boolean();
  });
}

const Edits& Readings::edits(Reading reading, const schema::Node& schema) const {
  static const Edits kNone;
  const auto& by_schema = entries_[outermost(reading)].edits;
  const auto at = by_schema.find(&schema);
  return at == by_schema.end() ? kNone : at->second;
}

// The schema and all that it reaches through `allOf` and references.
const std::vector<const schema::Node*>& Readings::always_with(
    const schema::Node& schema, std::vector<const schema::Node*>& buffer) {
  buffer.assign(1, &schema);
  for (std::size_t next = 0; next < buffer.size(); ++next) {
    const schema::Keywords& keywords = buffer[next]->keywords();
    for (const schema::Nodes parts : {keywords.references, keywords.all_of}) {
      for (const schema::Node* part : parts) {
        if (std::find(buffer.begin(), buffer.end(), part) == buffer.end()) {
          buffer.push_back(part);
        }
      }
    }
  }
  return buffer;
}

}  // namespace semproof::compare
