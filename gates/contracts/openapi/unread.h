#pragma once

#include <string_view>
#include <vector>

#include "ledgers/openapi/api.h"
#include "validator/finding/finding.h"

namespace semproof::contracts {

/// Compares as text what no rule reads.
class TextComparer {
 public:
  TextComparer(const openapi::Api& before, const openapi::Api& after)
      : before_(*before.references), after_(*after.references) {}

  /// Whether the two are equal apart from their descriptions, as is all that they refer to.
  [[nodiscard]] bool alike(const openapi::Part& before, const openapi::Part& after) const;

  /// An undecided finding for each field that came, went or changed. `noun` is what has them.
  [[nodiscard]] std::vector<Finding> compare(const openapi::Unread& before,
                                             const openapi::Unread& after,
                                             std::string_view noun) const;

 private:
  openapi::References& before_;
  openapi::References& after_;
};

}  // namespace semproof::contracts
