#include <gtest/gtest.h>

#include "tests/support/sandbox.h"
#include "validator/base/error.h"
#include "validator/invariant/expression.h"

namespace semproof::testing {
namespace {

using Ending = invariant::Result::Outcome;

invariant::Result evaluate(const std::string& rule) {
  const Value self =
      json(R"({"succeeded": 1, "failed": 1, "total": 3, "name": "Évora", "price": 0.1,
                              "rows": [{"ok": true}, {"ok": false, "code": "BAD"}]})");
  return invariant::Expression(rule).evaluate({&self});
}

TEST(Expression, TheSubsetHolds) {
  for (const char* rule :
       {"1 + 2 * 3 == 7 && 7 % 4 == 3 && -self.total < 0", "self.price + 0.2 == 0.3",
        "3 / 4 == 0 && 3.0 / 4 == 0.75 && (1.5 + 1.5) / 2 == 1.5",
        "size(self.name) == 5 && self.rows.size() == 2", "has(self.total) && !has(self.other)",
        "self.rows.all(r, r.ok || has(r.code))", "self.rows.exists(r, !r.ok)",
        "size(self.rows.filter(r, r.ok)) == self.succeeded", "self.rows[1]['code'] in ['BAD']",
        "self.missing > 1 || true", "self.total > 2 ? self.name.startsWith('É') : false"}) {
    EXPECT_EQ(evaluate(rule).outcome, Ending::kHolds) << rule;
  }
}

TEST(Expression, AFailureShowsTheValues) {
  EXPECT_EQ(evaluate("self.succeeded + self.failed == self.total").detail,
            "succeeded + failed is 2, total is 3");
  for (const char* rule : {"self.missing == 1", "1 / 0 == 0", "self.name > 1", "self.total"}) {
    EXPECT_EQ(evaluate(rule).outcome, Ending::kFails) << rule;
  }
}

TEST(Expression, AnUnboundVariableOrTooManyStepsAreNotMeasured) {
  EXPECT_EQ(evaluate("status == 200").outcome, Ending::kNotMeasured);
  std::string rule = "true";
  for (int level = 0; level < 8; ++level) {
    rule = "[0,1,2,3,4,5,6,7,8,9].all(x, " + rule + ")";
  }
  EXPECT_EQ(evaluate(rule).outcome, Ending::kNotMeasured);
}

TEST(Expression, MalformedTextIsRefused) {
  for (const char* rule : {"", "self.", "1 +", "slef.a", "self.all(1, true)", "'open"}) {
    EXPECT_THROW(evaluate(rule), InputError) << rule;
  }
}

}  // namespace
}  // namespace semproof::testing
