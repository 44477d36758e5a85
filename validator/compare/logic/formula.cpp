#include "validator/compare/logic/formula.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

#include "validator/base/hash.h"
#include "validator/regex/pattern.h"

namespace semproof::compare {
namespace {

/// A wider conjunction stays whole inside another, or a chain of them would take quadratic room.
constexpr std::uint32_t kMaxInlinedOperands = 512;

std::uint64_t hash_of(const Vertex& vertex, std::span<const Literal> operands) {
  constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15U;
  std::uint64_t hash = (std::uint64_t{vertex.subject} << 8U) | static_cast<unsigned>(vertex.op);
  for (const Literal operand : operands) {
    hash = (hash * kMultiplier) + operand.code;
  }
  return hash_combine(hash, vertex.count);
}

}  // namespace

Formula::Formula() {
  vertices_.reserve(128);
  vertices_.push_back({.op = Op::kKinds, .must = kEveryKind, .subject = kEveryKind});
}

Literal Formula::normalise(std::span<const Literal> operands, bool negate) {
  if (operands.size() == 1) {
    return operands[0].negated_if(negate);
  }
  // Building an enum on the way may come back here, and then finds the buffer taken.
  std::vector<Literal> flat = std::move(scratch_);
  flat.clear();
  for (const Literal given : operands) {
    const Literal operand = given.negated_if(negate);
    const Vertex& vertex = vertices_[operand.vertex()];
    if (vertex.op == Op::kAll && !operand.negative() &&
        vertex.operand_count <= kMaxInlinedOperands) {
      flat.insert(flat.end(), vertex.operands().begin(), vertex.operands().end());
    } else {
      flat.push_back(operand);
    }
  }
  merge_enums(flat);
  const Literal result = conjunction(flat);
  scratch_ = std::move(flat);
  return result;
}

Literal Formula::meet(std::span<const Literal> operands) {
  if (operands.size() == 1) {
    return operands[0];
  }
  std::vector<Literal> copy = std::move(scratch_);
  copy.assign(operands.begin(), operands.end());
  const Literal result = conjunction(copy);
  scratch_ = std::move(copy);
  return result;
}

// Leaves at most one enum, so that an `anyOf` of constants is the `enum` of them.
void Formula::merge_enums(std::vector<Literal>& operands) {
  const auto is_enum = [this](Literal operand) { return op(operand) == Op::kEnum; };
  if (std::count_if(operands.begin(), operands.end(), is_enum) < 2) {
    return;
  }
  std::vector<Constant> refused;
  std::vector<Constant> allowed;
  bool closed = false;
  for (const Literal operand : operands) {
    if (!is_enum(operand)) {
      continue;
    }
    const Constant set = vertices_[operand.vertex()].subject;
    const std::span<const Constant> values = constants_.items(set);
    if (operand.negative()) {
      refused.insert(refused.end(), values.begin(), values.end());
    } else if (std::exchange(closed, true)) {
      std::erase_if(allowed, [&](Constant value) { return !constants_.contains(set, value); });
    } else {
      allowed.assign(values.begin(), values.end());
    }
  }
  std::erase_if(operands, is_enum);
  const Constant refused_set = constants_.set_of(std::move(refused));
  std::erase_if(allowed, [&](Constant value) { return constants_.contains(refused_set, value); });
  operands.push_back(closed ? scalars(constants_.of_items(allowed)) : ~scalars(refused_set));
}

Literal Formula::conjunction(std::vector<Literal>& operands) {
  Kinds possible = kEveryKind;
  for (const Literal operand : operands) {
    possible &= may(operand);
  }
  if (possible == 0) {
    return kNothing;
  }
  // An operand that holds for every possible kind says no more than those kinds do.
  std::erase_if(operands, [&](Literal operand) { return (possible & ~must(operand)) == 0; });
  Kinds implied = kEveryKind;
  Kinds certain = possible;
  for (const Literal operand : operands) {
    implied &= may(operand);
    certain &= must(operand);
  }
  if (implied != possible) {
    operands.push_back(kinds(possible));
  }
  std::sort(operands.begin(), operands.end());
  operands.erase(std::unique(operands.begin(), operands.end()), operands.end());
  if (operands.size() <= 1) {
    return operands.empty() ? kEverything : operands[0];
  }
  const auto opposite = [](Literal left, Literal right) { return left == ~right; };
  if (std::adjacent_find(operands.begin(), operands.end(), opposite) != operands.end()) {
    return kNothing;
  }
  return intern({.op = Op::kAll, .may = possible, .must = certain}, operands);
}

Literal Formula::kinds(Kinds set) {
  // Of a set and its complement, only the one with null has a vertex.
  if ((set & bit(Kind::kNull)) == 0) {
    return ~kinds(other_than(set));
  }
  if (set != kEveryKind && kind_sets_[set] == kEverything) {
    kind_sets_[set] = intern({.op = Op::kKinds, .may = set, .must = set, .subject = set}, {});
  }
  return kind_sets_[set];
}

Literal Formula::types(schema::Types set) {
  const auto include = [set](schema::Types type, Kind kind) {
    return (set & type) != 0 ? bit(kind) : Kinds{0};
  };
  const Literal wide = kinds(
      include(schema::kNullType, Kind::kNull) | include(schema::kBooleanType, Kind::kBoolean) |
      include(schema::kNumberType, Kind::kNumber) | include(schema::kStringType, Kind::kString) |
      include(schema::kArrayType, Kind::kArray) | include(schema::kObjectType, Kind::kObject));
  const auto numbers = static_cast<schema::Types>(set & schema::kNumberType);
  if (numbers == 0 || numbers == schema::kNumberType) {
    return wide;
  }
  const Literal integral = multiple_of(constants_.of_number(1));
  return all(
      {wide, numbers == schema::kIntegerType ? integral : any({~kind(Kind::kNumber), ~integral})});
}

Literal Formula::among(std::span<const Constant> values) {
  std::vector<Constant> plain;
  std::vector<Literal> choices;
  plain.reserve(values.size());
  for (const Constant value : values) {
    if (value == Constants::kNull) {
      choices.push_back(kind(Kind::kNull));
    } else if (constants_.depth(value) > 0) {
      choices.push_back(structure(value));
    } else {
      plain.push_back(value);
    }
  }
  const Literal set = scalars(constants_.set_of(std::move(plain)));
  if (choices.empty()) {
    return set;
  }
  choices.push_back(set);
  return any(choices);
}

Literal Formula::scalars(Constant set) {
  Kinds present = 0;
  for (const Constant value : constants_.items(set)) {
    present |= bit(constants_.kind(value));
  }
  const bool both_booleans =
      constants_.contains(set, Constants::kFalse) && constants_.contains(set, Constants::kTrue);
  const Kinds whole = both_booleans ? bit(Kind::kBoolean) : Kinds{0};
  if (present == whole) {
    return kinds(whole);
  }
  return intern({.op = Op::kEnum, .may = present, .must = whole, .subject = set}, {});
}

// An array or object is spelt out in atoms, so that the search needs no theory of equality.
Literal Formula::structure(Constant value) {
  if (const auto known = structures_.find(value); known != structures_.end()) {
    return known->second;
  }
  const Kind of = constants_.kind(value);
  const std::uint32_t count = constants_.size(value);
  std::vector<Literal> parts{kind(of), max_size(of, count)};
  if (of == Kind::kArray) {
    parts.push_back(min_size(of, count));
    for (std::uint32_t index = 0; index < count; ++index) {
      parts.push_back(item(index, equal_to(constants_.items(value)[index])));
    }
  } else {
    for (const Field field : constants_.fields(value)) {
      parts.push_back(required(field.name));
      parts.push_back(property(field.name, equal_to(field.value)));
    }
  }
  const Literal result = all(parts);
  structures_.emplace(value, result);
  return result;
}

Literal Formula::minimum(Constant bound, bool exclusive) {
  return atom(Op::kMinimum, Kind::kNumber, bound, exclusive ? 1 : 0);
}

Literal Formula::maximum(Constant bound, bool exclusive) {
  return atom(Op::kMaximum, Kind::kNumber, bound, exclusive ? 1 : 0);
}

Literal Formula::multiple_of(Constant divisor) {
  return atom(Op::kMultipleOf, Kind::kNumber, divisor);
}

Literal Formula::pattern(const regex::Pattern& pattern, Origin origin) {
  const auto [at, added] =
      pattern_numbers_.try_emplace(pattern.source(), static_cast<std::uint32_t>(patterns_.size()));
  if (added) {
    patterns_.push_back({&pattern, origin});
  }
  return atom(Op::kPattern, Kind::kString, at->second);
}

Literal Formula::min_size(Kind kind, std::uint64_t count) {
  return count == 0 ? kEverything
                    : atom(Op::kMinSize, kind, static_cast<std::uint32_t>(kind), count);
}

Literal Formula::max_size(Kind kind, std::uint64_t count) {
  return count == schema::kUnbounded
             ? kEverything
             : atom(Op::kMaxSize, kind, static_cast<std::uint32_t>(kind), count);
}

Literal Formula::required(Constant name) { return atom(Op::kRequired, Kind::kObject, name); }

Literal Formula::property(Constant name, Literal value) {
  return value == kEverything ? kEverything : atom(Op::kProperty, Kind::kObject, name, 0, {value});
}

Literal Formula::members(Literal names, Literal value) {
  if (value == kEverything || (may(names) & bit(Kind::kString)) == 0) {
    return kEverything;
  }
  const bool every_name = (must(names) & bit(Kind::kString)) != 0;
  return atom(Op::kMembers, Kind::kObject, 0, 0, {every_name ? kEverything : names, value});
}

Literal Formula::item(std::uint32_t index, Literal value) {
  return value == kEverything ? kEverything : atom(Op::kItem, Kind::kArray, index, 0, {value});
}

Literal Formula::at_most(std::uint64_t count, Literal value, std::uint32_t from) {
  if (value == kNothing || count >= schema::kUnbounded - from) {
    return kEverything;
  }
  return value == kEverything ? max_size(Kind::kArray, from + count)
                              : atom(Op::kAtMost, Kind::kArray, from, count, {value});
}

Literal Formula::unique() { return atom(Op::kUnique, Kind::kArray, 0); }

Literal Formula::opaque(std::string_view identity, Doubt doubt, std::span<const Literal> operands) {
  const auto [at, added] =
      doubt_numbers_.try_emplace(std::string(identity), static_cast<std::uint32_t>(doubts_.size()));
  if (added) {
    doubts_.push_back(std::move(doubt));
  }
  return intern({.op = Op::kOpaque, .subject = at->second}, operands);
}

Literal Formula::pending() {
  vertices_.push_back({.op = Op::kPending, .draft = true, .height = kCyclicHeight});
  return Literal::of(size() - 1);
}

Literal Formula::reserve(const Vertex& model) {
  vertices_.push_back(model);
  vertices_.back().draft = false;
  return Literal::of(size() - 1);
}

void Formula::complete(Literal reserved, std::span<const Literal> operands) {
  Vertex& vertex = vertices_[reserved.vertex()];
  store_operands(vertex, operands);
  table_.add(hash_of(vertex, operands), reserved.vertex());
}

Literal Formula::atom(Op op, Kind kind, std::uint32_t subject, std::uint64_t count,
                      std::initializer_list<Literal> operands) {
  return intern({.op = op, .must = other_than(bit(kind)), .subject = subject, .count = count},
                {operands.begin(), operands.size()});
}

Literal Formula::intern(Vertex vertex, std::span<const Literal> operands) {
  const std::uint64_t hash = hash_of(vertex, operands);
  const std::uint32_t known = table_.find(hash, [&](std::uint32_t id) {
    const Vertex& other = vertices_[id];
    return other.op == vertex.op && other.subject == vertex.subject &&
           other.count == vertex.count && other.operand_count == operands.size() &&
           std::equal(operands.begin(), operands.end(), other.first_operand);
  });
  if (known != IdTable::kAbsent) {
    return Literal::of(known);
  }
  for (const Literal operand : operands) {
    const Vertex& below = vertices_[operand.vertex()];
    vertex.draft = vertex.draft || below.draft;
    vertex.height = std::max(vertex.height, below.height + 1);
  }
  store_operands(vertex, operands);
  table_.add(hash, size());
  vertices_.push_back(vertex);
  return Literal::of(size() - 1);
}

void Formula::store_operands(Vertex& vertex, std::span<const Literal> operands) {
  vertex.operand_count = static_cast<std::uint32_t>(operands.size());
  if (!operands.empty()) {
    auto* copy = static_cast<Literal*>(arena_.allocate(operands.size_bytes(), alignof(Literal)));
    std::uninitialized_copy(operands.begin(), operands.end(), copy);
    vertex.first_operand = copy;
  }
}

}  // namespace semproof::compare
