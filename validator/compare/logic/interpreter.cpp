#include "validator/compare/logic/interpreter.h"

#include <algorithm>
#include <cstddef>

#include "validator/document/writer.h"
#include "validator/regex/pattern.h"

namespace semproof::compare {
namespace {

constexpr unsigned kMaxDepth = 4000;
constexpr std::size_t kMinCacheSize = 256;
constexpr std::size_t kMaxCacheSize = std::size_t{1} << 16U;
constexpr std::uint64_t kMatchSteps = 8;

}  // namespace

Truth Interpreter::test(Literal literal, Constant value, unsigned depth) {
  budget_.spend();
  const Kinds kind = bit(formula_.constants().kind(value));
  if ((formula_.may(literal) & kind) == 0) {
    return Truth::kFalse;
  }
  if ((formula_.must(literal) & kind) != 0) {
    return Truth::kTrue;
  }
  if (depth > kMaxDepth) {
    return Truth::kUnknown;
  }
  const Op op = formula_.op(literal);
  const bool costly = op == Op::kAll || op == Op::kPattern || op == Op::kMembers;
  const Truth truth = costly ? recall(literal, value, depth) : compute(literal, value, depth);
  return literal.negative() ? opposite(truth) : truth;
}

// Formulas and values are both shared graphs; without a cache they would be walked as trees.
Truth Interpreter::recall(Literal literal, Constant value, unsigned depth) {
  if (depth == 0 && cache_.size() < std::min<std::size_t>(formula_.size(), kMaxCacheSize)) {
    cache_.assign(std::max(kMinCacheSize, cache_.size() * 4), {});
  }
  if (cache_.empty()) {
    cache_.resize(kMinCacheSize);
  }
  const std::size_t at = (literal.vertex() + (value * 0x9E3779B1U >> 8U)) & (cache_.size() - 1);
  if (cache_[at].vertex != literal.vertex() || cache_[at].value != value) {
    const Truth truth = compute(literal, value, depth);
    cache_[at] = {literal.vertex(), value, truth};
  }
  return cache_[at].truth;
}

// Judges the vertex, whatever the literal's sign. The value has the kind that an atom is about.
Truth Interpreter::compute(Literal literal, Constant value, unsigned depth) {
  const Vertex vertex = formula_[literal];
  const Constants& constants = formula_.constants();
  const auto order = [&] {
    return Number::compare(constants.number(value), constants.number(vertex.subject));
  };
  switch (vertex.op) {
    case Op::kAll:
      return test_all(vertex, value, depth + 1);
    case Op::kEnum:
      return truth_of(constants.contains(vertex.subject, value));
    case Op::kMinimum:
      return truth_of(vertex.count == 0 ? order() >= 0 : order() > 0);
    case Op::kMaximum:
      return truth_of(vertex.count == 0 ? order() <= 0 : order() < 0);
    case Op::kMultipleOf:
      return truth_of(constants.number(value).is_multiple_of(constants.number(vertex.subject)));
    case Op::kPattern:
      return test_pattern(literal, value);
    case Op::kMinSize:
      return truth_of(constants.size(value) >= vertex.count);
    case Op::kMaxSize:
      return truth_of(constants.size(value) <= vertex.count);
    case Op::kRequired:
      return truth_of(constants.find(value, vertex.subject).has_value());
    case Op::kProperty: {
      const std::optional<Constant> member = constants.find(value, vertex.subject);
      return member ? test(vertex.operand(), *member, depth + 1) : Truth::kTrue;
    }
    case Op::kMembers:
      return test_members(vertex, value, depth + 1);
    case Op::kItem:
      return vertex.subject < constants.size(value)
                 ? test(vertex.operand(), constants.items(value)[vertex.subject], depth + 1)
                 : Truth::kTrue;
    case Op::kAtMost:
      return test_at_most(vertex, value, depth + 1);
    case Op::kUnique:
      return test_unique(value);
    default:
      unknown_ = literal;
      return Truth::kUnknown;
  }
}

Truth Interpreter::test_all(const Vertex& vertex, Constant value, unsigned depth) {
  Truth result = Truth::kTrue;
  for (const Literal operand : vertex.operands()) {
    result = std::min(result, test(operand, value, depth));
    if (result == Truth::kFalse) {
      break;
    }
  }
  return result;
}

Truth Interpreter::test_members(const Vertex& vertex, Constant object, unsigned depth) {
  Truth result = Truth::kTrue;
  for (const Field field : formula_.constants().fields(object)) {
    const Truth exempt = test(~vertex.operand(0), field.name, depth);
    if (exempt != Truth::kTrue) {
      result = std::min(result, std::max(exempt, test(vertex.operand(1), field.value, depth)));
    }
    if (result == Truth::kFalse) {
      break;
    }
  }
  return result;
}

Truth Interpreter::test_at_most(const Vertex& vertex, Constant array, unsigned depth) {
  const std::span<const Constant> items = formula_.constants().items(array);
  std::uint64_t certain = 0;
  std::uint64_t possible = 0;
  for (std::size_t index = vertex.subject; index < items.size(); ++index) {
    const Truth truth = test(vertex.operand(), items[index], depth);
    possible += truth != Truth::kFalse ? 1 : 0;
    if (truth == Truth::kTrue && ++certain > vertex.count) {
      return Truth::kFalse;
    }
  }
  return possible > vertex.count ? Truth::kUnknown : Truth::kTrue;
}

Truth Interpreter::test_pattern(Literal literal, Constant string) {
  const std::string_view text = formula_.constants().text(string);
  budget_.spend(kMatchSteps + (text.size() / kMatchSteps));
  const regex::Match match = formula_.pattern_use(formula_[literal]).pattern->matches(text);
  if (match == regex::Match::kExhausted) {
    unknown_ = literal;
    return Truth::kUnknown;
  }
  return truth_of(match == regex::Match::kYes);
}

Truth Interpreter::test_unique(Constant array) {
  const std::span<const Constant> items = formula_.constants().items(array);
  budget_.spend(items.size());
  std::vector<Constant> sorted(items.begin(), items.end());
  std::sort(sorted.begin(), sorted.end());
  return truth_of(std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end());
}

Doubt Interpreter::explain(Literal literal, Constant value) {
  cache_.clear();
  unknown_ = kEverything;
  test(literal, value);
  const Vertex vertex = formula_[unknown_];
  if (vertex.op == Op::kOpaque) {
    return formula_.doubt(vertex);
  }
  if (vertex.op != Op::kPattern) {
    return {"the schema is nested too deeply"};
  }
  const PatternUse& use = formula_.pattern_use(vertex);
  return {"the pattern " + quote(use.pattern->source()) +
              (use.pattern->valid() ? " ran out of its match limit"
                                    : " is not valid: " + use.pattern->problem()),
          use.origin};
}

}  // namespace semproof::compare
