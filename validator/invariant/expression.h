#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "validator/document/value.h"

namespace semproof::invariant {

inline constexpr std::size_t kMaxExpressionBytes = 10'000;
inline constexpr std::size_t kMaxExpressionDepth = 100;
inline constexpr std::uint64_t kMaxExpressionSteps = 10'000'000;

/// What the three variables stand for. One that is null here cannot be read.
struct Bindings {
  const Value* self = nullptr;
  const Value* request = nullptr;
  const Value* status = nullptr;
};

struct Result {
  enum class Outcome : std::uint8_t {
    kHolds,
    kFails,        ///< It is false, or it has no value for this input.
    kNotMeasured,  ///< It needs a variable that is not bound, or it ran out of steps.
  };
  Outcome outcome = Outcome::kHolds;
  std::string detail{};  ///< "succeeded + failed is 2, total is 3".
};

struct Syntax;

/// A condition in the subset of CEL that docs/invariants.md describes. Safe from many threads.
class Expression {
 public:
  /// Throws `InputError`, without a location, if the text is no such expression.
  explicit Expression(std::string source);

  [[nodiscard]] const std::string& source() const { return source_; }
  /// Equal for expressions that differ only in spaces and brackets.
  [[nodiscard]] std::string canonical() const;
  [[nodiscard]] Result evaluate(const Bindings& bindings) const;

 private:
  std::string source_;
  std::shared_ptr<const Syntax> syntax_;
};

}  // namespace semproof::invariant
