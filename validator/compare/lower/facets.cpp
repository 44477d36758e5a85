#include "validator/compare/lower/facets.h"

#include "validator/schema/node.h"

namespace semproof::compare {
namespace {

template <typename Part>
const Part& or_absent(const Part* part) {
  static constexpr Part kAbsent{};
  return part == nullptr ? kAbsent : *part;
}

Literal bounds(Formula& formula, Literal (Formula::*atom)(Constant, bool), const Value* inclusive,
               const Value* exclusive) {
  const auto bound = [&](const Value* at, bool open) {
    return at == nullptr ? kEverything : (formula.*atom)(formula.constants().of(*at), open);
  };
  return formula.all({bound(inclusive, false), bound(exclusive, true)});
}

}  // namespace

Literal translate_facet(Formula& formula, const schema::Node& schema, Facet facet) {
  const schema::Keywords& keywords = schema.keywords();
  const schema::NumberKeywords& number = or_absent(keywords.number);
  const schema::StringKeywords& string = or_absent(keywords.string);
  switch (facet) {
    case Facet::kMinimum:
      return bounds(formula, &Formula::minimum, number.minimum, number.exclusive_minimum);
    case Facet::kMaximum:
      return bounds(formula, &Formula::maximum, number.maximum, number.exclusive_maximum);
    case Facet::kMultipleOf:
      return number.multiple_of == nullptr
                 ? kEverything
                 : formula.multiple_of(formula.constants().of(*number.multiple_of));
    case Facet::kMinLength:
      return formula.min_size(Kind::kString, string.min_length);
    case Facet::kMaxLength:
      return formula.max_size(Kind::kString, string.max_length);
    case Facet::kPattern:
      return string.pattern == nullptr ? kEverything
                                       : formula.pattern(*string.pattern, {&schema, "pattern"});
    case Facet::kMinItems:
      return formula.min_size(Kind::kArray, or_absent(keywords.array).min_items);
    case Facet::kMaxItems:
      return formula.max_size(Kind::kArray, or_absent(keywords.array).max_items);
    case Facet::kUniqueItems:
      return or_absent(keywords.array).unique ? formula.unique() : kEverything;
    case Facet::kMinProperties:
      return formula.min_size(Kind::kObject, or_absent(keywords.object).min_properties);
    case Facet::kMaxProperties:
      break;
  }
  return formula.max_size(Kind::kObject, or_absent(keywords.object).max_properties);
}

}  // namespace semproof::compare
