#pragma once

// The parsed form of an expression. Private to this folder.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "validator/document/value.h"

namespace semproof::invariant {

struct Syntax {
  enum class Form : std::uint8_t {
    kLiteral,   ///< `value`
    kVariable,  ///< `name`
    kList,      ///< `[operands]`
    kField,     ///< `operands[0].name`
    kHas,       ///< `has(operands[0].name)`
    kOperator,  ///< `name` is one of `! - + * / % < <= > >= == != in && || ? []`.
    kCall,      ///< `name(operands)`, with a receiver as the first.
    kMacro,     ///< `operands[0].name(variable, operands[1])`
    kType,      ///< `name`, such as `string`
  };
  Form form = Form::kLiteral;
  std::string name{};
  std::vector<Syntax> operands{};
  std::string variable{};
  Value value{};
  std::size_t begin = 0;  ///< Offsets in the source.
  std::size_t end = 0;
};

/// Throws `InputError`, without a location.
Syntax parse_expression(std::string_view source);

}  // namespace semproof::invariant
