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

TEST(Expression, ADocumentsNumbersAreDoubles) {
  for (const char* rule :
       {"self.failed / self.total > 0.33 && self.total / 2 == 1.5", "self.total % 2 == 1",
        "[self.total, 3].map(x, x / 2) == [1.5, 1]", "(self.total + 1) / 8 == 0.5",
        "size(self.name) / 2 == 2 && double(size(self.name)) / 2 == 2.5",
        "int(self.total) / 2 == 1 && int(-2.5) == -2 && int('-7') == -7 && double('0.5') == 0.5",
        "-3.0 / 4 == -0.75 && -3 / 2 == -1 && -self.total / 2 == -1.5 && -7 % 4 == -3",
        "self.failed / self.total * 3 == 1 && self.failed / self.total == 0.3333333333333333",
        "0.3 / 0.2 == 1.5 && 7.0 / 100 * 100 == 7", "self.rows[self.failed].code == 'BAD'",
        "self.total / 0 > 1e300 && -self.total / 0 < 0",
        "0.0 / 0 != 0.0 / 0 && !(0.0 / 0 <= 1) && !(0.0 / 0 >= 1)"}) {
    EXPECT_EQ(evaluate(rule).outcome, Ending::kHolds) << rule;
  }
  EXPECT_EQ(evaluate("self.total / 4 <= 0.1").detail, "total / 4 is 0.75");
  EXPECT_EQ(evaluate("self.total / 0 <= 0.1").detail, "total / 0 is inf");
  const Value created = json("201");
  EXPECT_EQ(invariant::Expression("status / 100 == 2").evaluate({.status = &created}).outcome,
            Ending::kHolds);
}

TEST(Expression, TypesAreValues) {
  for (const char* rule :
       {"type(self.name) == string && type(self.rows) == list && type(self) == map",
        "type(self.total) == double && type(1) == int && type(-1.0) == double && int != double",
        "type(null) == null_type && type(true) == bool && type(type(1)) == type",
        "type(self.total) in [int, double] && !(type(self.name) in [bytes, uint])",
        "[1].all(string, string == 1)",
        // JSON Schema's names, as text.
        "type(self.total) == 'number' && type(1) == 'number' && type(self.rows) != 'object'",
        "type(self.name) in ['null', 'string'] && type(true).startsWith('bool')"}) {
    EXPECT_EQ(evaluate(rule).outcome, Ending::kHolds) << rule;
  }
  EXPECT_EQ(evaluate("type(self.total) == string").detail, "type(total) is double");
}

TEST(Expression, BooleansAreOrdered) {
  EXPECT_EQ(evaluate("false < true && true >= true && !(true <= false)").outcome, Ending::kHolds);
}

TEST(Expression, WhatCelCallsAnErrorFailsEvenWhenNegated) {
  for (const std::string rule :
       {"has(self.rows.ok)", "has(self.total.a)", "has(self.name.a)", "has(null.a)", "true < 1",
        "null < null", "[1] < [2]", "1 % 0 == 0", "int(1.0 / 0) == 0", "int('1.5') == 1",
        "self.rows[0.5].ok"}) {
    EXPECT_EQ(evaluate(rule + " || !(" + rule + ")").outcome, Ending::kFails) << rule;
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
