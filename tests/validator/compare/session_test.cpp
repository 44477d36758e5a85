// What `Session` promises beyond the relation of two schemas.

#include "validator/compare/session.h"

#include <gtest/gtest.h>

#include <array>

#include "tests/random/generator.h"
#include "tests/validator/compare/schemas.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"
#include "validator/evaluate/evaluate.h"

namespace semproof::testing {
namespace {

using compare::Access;
using compare::Edit;
using compare::Session;
using compare::Term;
using compare::Unions;

bool accepts(const schema::Node& schema, const Value& value) {
  return evaluate::validate(schema, value) == evaluate::Validity::kValid;
}

TEST(Merging, TakesNoNoticeOfHowASchemaIsWritten) {
  Schemas schemas;
  Session session;
  const auto term = [&](std::string_view text) { return session.of(schemas.read(text)); };
  const Term plain = term("{type: object, required: [a, b], properties: {a: {maximum: 1}}}");
  EXPECT_TRUE(session.same(plain, term("{title: T, properties: {a: {$ref: '#/$defs/n'}}, required: "
                                       "[b, a], type: object, $defs: {n: {maximum: 1}}}")));
  EXPECT_FALSE(
      session.same(plain, term("{type: object, required: [a, b], properties: {a: {maximum: 2}}}")));
  EXPECT_TRUE(session.same(term("items: {$ref: '#'}\ntype: array"),
                           term("items: {items: {$ref: '#'}, type: array}\ntype: array")));
}

TEST(Witnesses, TakeOnTheExamplesAndFormatsOfTheirModel) {
  Schemas schemas;
  Session session;
  const schema::Node& order = schemas.read(
      "{type: object, required: [sku, day], properties: {sku: {type: string, examples: [K-200]}, "
      "day: {type: string, format: date}}}");
  const Value witness = session.solve(session.of(order), &order).witness;
  EXPECT_EQ(witness["sku"].as_string(), "K-200");
  EXPECT_TRUE(accepts(schemas.read(R"(pattern: '^\d{4}-\d\d-\d\d$')"), witness["day"]));
  // An example that would spoil the witness is left out.
  const Term other = session.member("sku", session.negate(session.constant(parse_yaml("K-200"))));
  const compare::Answer answer = session.solve(session.all({session.of(order), other}), &order);
  ASSERT_TRUE(answer.found());
  EXPECT_NE(answer.witness["sku"].as_string(), "K-200");
}

TEST(Budget, ThatIsSpentGivesNoAnswer) {
  Schemas schemas;
  const schema::Node& digits = schemas.read(
      "{type: array, uniqueItems: true, minItems: 9, items: {type: integer, minimum: 1, maximum: "
      "9}}");
  Session poor({.budget = 5});
  const compare::Answer answer = poor.solve(poor.of(digits));
  EXPECT_TRUE(answer.undecided());
  EXPECT_TRUE(contains(answer.reason, "budget")) << answer.reason;
  Session rich;
  EXPECT_EQ(rich.solve(rich.of(digits)).witness.items().size(), 9U);
}

TEST(Views, LeaveOutWhatTheSenderDoesNotSend) {
  Schemas schemas;
  Session session;
  const schema::Node& user = schemas.read(
      "{required: [id, secret], properties: {id: {readOnly: true}, secret: {writeOnly: true}}}");
  const auto has = [&](Access access, std::string_view value) {
    return session.has(session.of(user, session.view(access)), parse_yaml(value));
  };
  EXPECT_TRUE(has(Access::kRequest, "secret: 1"));
  EXPECT_FALSE(has(Access::kRequest, "id: 1"));
  EXPECT_TRUE(has(Access::kResponse, "id: 1"));
  EXPECT_FALSE(has(Access::kResponse, "secret: 1"));
  EXPECT_FALSE(has(Access::kAny, "id: 1"));
}

TEST(Views, MayLetTheBranchesOfAUnionOverlap) {
  Schemas schemas;
  Session session;
  const std::string branches = "oneOf: [{required: [a]}, {required: [b]}]";
  const auto takes_both = [&](const std::string& text, Unions unions) {
    return session.has(session.of(schemas.read(text), session.view(Access::kRequest, unions)),
                       parse_yaml("{a: 1, b: 1, kind: x}"));
  };
  EXPECT_FALSE(takes_both(branches, Unions::kAsWritten));
  EXPECT_FALSE(takes_both(branches, Unions::kDiscriminated));
  EXPECT_TRUE(
      takes_both(branches + "\ndiscriminator: {propertyName: kind}", Unions::kDiscriminated));
  EXPECT_FALSE(session.has_relaxed_a_union());
  EXPECT_TRUE(takes_both(branches, Unions::kOverlapping));
  EXPECT_TRUE(session.has_relaxed_a_union());
}

TEST(Edits, ChangeASchemaOnlyUnderTheirView) {
  Schemas schemas;
  Session session;
  const schema::Node& closed =
      schemas.read("{properties: {a: {type: string}}, additionalProperties: false}");
  const auto is_changed_for = [&](Edit::Action action, std::string_view name,
                                  std::string_view text) {
    const std::array edits{Edit{action, &closed, name}};
    const Value value = parse_yaml(text);
    return session.has(session.of(closed, session.edited({}, edits)), value) !=
           session.has(session.of(closed), value);
  };
  EXPECT_TRUE(is_changed_for(Edit::Action::kForbid, "a", "a: x"));
  EXPECT_TRUE(is_changed_for(Edit::Action::kAdmit, "b", "b: 1"));
  EXPECT_FALSE(is_changed_for(Edit::Action::kAdmit, "b", "c: 1"));
  EXPECT_TRUE(is_changed_for(Edit::Action::kUntype, "a", "a: 1"));
}

// The evaluator is the oracle. One Session serves every round, so that a wrong merge or a wrongly
// remembered proof would show in a later one.
TEST(Laws, CombinedTermsHoldWhatTheEvaluatorAccepts) {
  Generator generator(19);
  Schemas schemas;
  Session session;
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 1500 && !HasFailure(); ++round) {
    const Value first = generator.schema();
    const schema::Node& a = schemas.add(first);
    const schema::Node& b = schemas.add(generator.schema());
    const schema::Node& c = schemas.add(generator.mutate(first));
    SCOPED_TRACE(to_json(a.source()) + to_json(b.source()) + to_json(c.source()));
    const auto belongs = [&](const Value& value) {
      return accepts(a, value) && !accepts(b, value) && !accepts(c, value);
    };
    const Term term = session.minus(session.of(a), session.any({session.of(b), session.of(c)}));
    const compare::Answer answer = session.solve(term);
    ASSERT_FALSE(answer.undecided()) << answer.reason;
    EXPECT_EQ(session.decide(term), answer.outcome);
    EXPECT_TRUE(answer.empty() || belongs(answer.witness));
    ++outcomes.at(answer.empty() ? 0 : 1);
    for (int turn = 0; turn < 40; ++turn) {
      const Value value = generator.document();
      EXPECT_EQ(session.has(term, value), belongs(value)) << to_json(value);
      EXPECT_FALSE(answer.empty() && belongs(value)) << to_json(value);
    }
  }
  EXPECT_GT(std::min(outcomes[0], outcomes[1]), 100);
}

}  // namespace
}  // namespace semproof::testing
