#include "validator/compare/lower/lowering.h"

#include <algorithm>

#include "validator/base/error.h"
#include "validator/base/hash.h"
#include "validator/compare/lower/translation.h"
#include "validator/schema/node.h"

namespace semproof::compare {
namespace {

/// How many schemas of one cycle may apply to the same value, one through the other.
constexpr unsigned kMaxInPlaceDepth = 2000;

constexpr std::uint64_t kCacheLine = 64;
constexpr std::uint64_t kSlotsPerLine = 8;

}  // namespace

Literal Lowering::lower(Place root) {
  if (const std::optional<Literal> stand_in =
          readings_.edits(root.reading, *root.schema).stand_in) {
    return *stand_in;
  }
  const std::uint32_t first = record_of(root);
  if (records_[first].stage == Stage::kNew) {
    enter(first);
  }
  while (!visits_.empty()) {
    Visit& visit = visits_.back();
    if (visit.next_edge == edges_.size()) {
      leave();
      continue;
    }
    const std::uint32_t child = record_of(edges_[visit.next_edge++]);
    if (records_[child].stage == Stage::kNew) {
      enter(child);
    } else if (records_[child].stage != Stage::kDone) {
      visit.low = std::min(visit.low, records_[child].order);
    }
  }
  return records_[first].equation.definition;
}

std::uint32_t Lowering::record_of(Place place) {
  // Schemas that lie side by side are met together, so they get slots in one cache line.
  const std::uint64_t line = reinterpret_cast<std::uintptr_t>(place.schema) / kCacheLine;
  const std::uint64_t hash =
      hash_combine(place.reading, line / kSlotsPerLine) ^ (line % kSlotsPerLine);
  std::uint32_t id = table_.find(hash, [&](std::uint32_t other) {
    const Place known = records_[other].place;
    return known.schema == place.schema && known.reading == place.reading;
  });
  if (id == IdTable::kAbsent) {
    id = static_cast<std::uint32_t>(records_.size());
    records_.push_back({place});
    table_.add(hash, id);
  }
  return id;
}

void Lowering::enter(std::uint32_t record) {
  Record& entered = records_[record];
  const schema::Keywords& keywords = entered.place.schema->keywords();
  entered.inner = readings_.entering(entered.place.reading, *entered.place.schema);
  entered.order = static_cast<std::uint32_t>(component_.size());
  entered.stage = Stage::kVisited;
  component_.push_back(record);
  const auto first_edge = static_cast<std::uint32_t>(edges_.size());
  visits_.push_back({record, first_edge, first_edge, entered.order});

  const Reading outermost = readings_.outermost(entered.inner);
  children_.clear();
  schema::append_nested(keywords, children_);
  if (readings_.is_edited(outermost)) {
    std::erase_if(children_, [&](const schema::Node* child) {
      return readings_.edits(outermost, *child).stand_in.has_value();
    });
  }
  for (const schema::Node* tester : {keywords.negated, keywords.condition}) {
    if (tester != nullptr) {
      children_.push_back(tester);
    }
  }
  const std::size_t afresh = children_.size();
  schema::append_in_place(keywords, children_);
  for (std::size_t index = 0; index < children_.size(); ++index) {
    edges_.push_back({children_[index], index < afresh ? outermost : entered.inner});
  }
}

void Lowering::leave() {
  const Visit visit = visits_.back();
  visits_.pop_back();
  edges_.resize(visit.first_edge);
  if (visit.low == records_[visit.record].order) {
    finish_component(visit.low);
  } else {
    visits_.back().low = std::min(visits_.back().low, visit.low);
  }
}

void Lowering::finish_component(std::uint32_t first) {
  const std::span<const std::uint32_t> members = std::span(component_).subspan(first);
  const std::uint32_t first_draft = formula_.size();
  bool cyclic = false;
  // Subschemas were entered last, so this order keeps the recursion shallow.
  for (auto member = members.rbegin(); member != members.rend(); ++member) {
    cyclic = formula_[translate(*member)].draft || cyclic;
  }
  if (cyclic) {
    std::vector<Equation> equations;
    equations.reserve(members.size());
    for (const std::uint32_t member : members) {
      equations.push_back(records_[member].equation);
    }
    merger_.merge(equations, first_draft);
    for (std::size_t index = 0; index < members.size(); ++index) {
      records_[members[index]].equation = equations[index];
    }
  }
  for (const std::uint32_t member : members) {
    records_[member].stage = Stage::kDone;
  }
  component_.resize(first);
}

Literal Lowering::translate(std::uint32_t record) {
  const Record before = records_[record];
  if (before.stage >= Stage::kDrafted) {
    return before.equation.definition;
  }
  if (before.stage == Stage::kTranslating || depth_ > kMaxInPlaceDepth) {
    throw InputError(before.place.schema->location(),
                     before.stage == Stage::kTranslating
                         ? "references lead back to this schema without consuming any input"
                         : "too many references in a row lead to this schema",
                     "Put a property or an item between the schema and the reference to it.");
  }
  records_[record].stage = Stage::kTranslating;
  ++depth_;
  const Literal definition = translate_schema(*this, *before.place.schema, before.inner);
  --depth_;
  records_[record].stage = Stage::kDrafted;
  records_[record].equation.definition = definition;
  return definition;
}

// Every guarded edge inside a cycle is cut, not only those that happen to lead back, so that the
// draft does not depend on where the cycle was entered.
Literal Lowering::nested(Place place) {
  if (const std::optional<Literal> stand_in =
          readings_.edits(place.reading, *place.schema).stand_in) {
    return *stand_in;
  }
  Record& record = records_[record_of(place)];
  if (record.stage == Stage::kDone) {
    return record.equation.definition;
  }
  if (record.equation.pending == kEverything) {
    record.equation.pending = formula_.pending();
  }
  return record.equation.pending;
}

}  // namespace semproof::compare
