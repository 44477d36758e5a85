// How the values of two schemas relate. Each answer follows from the specification by hand.

#include <gtest/gtest.h>

#include "tests/validator/compare/schemas.h"
#include "validator/compare/session.h"
#include "validator/document/writer.h"
#include "validator/evaluate/evaluate.h"

namespace semproof::testing {
namespace {

/// A value that `inner` accepts and `outer` refuses, as JSON; else "none" or "undecided".
std::string outside(std::string_view inner, std::string_view outer) {
  Schemas schemas;
  const schema::Node& accepting = schemas.read(inner);
  const schema::Node& refusing = schemas.read(outer);
  compare::Session session;
  const compare::Answer answer =
      session.solve(session.minus(session.of(accepting), session.of(refusing)));
  if (!answer.found()) {
    return answer.empty() ? "none" : "undecided";
  }
  EXPECT_EQ(evaluate::validate(accepting, answer.witness), evaluate::Validity::kValid);
  EXPECT_EQ(evaluate::validate(refusing, answer.witness), evaluate::Validity::kInvalid);
  return to_json(answer.witness);
}

std::string relation(std::string_view before, std::string_view after) {
  const std::string lost = outside(before, after);
  const std::string gained = outside(after, before);
  if (lost == "undecided" || gained == "undecided") {
    return "undecided";
  }
  if (lost == "none") {
    return gained == "none" ? "equal" : "wider";
  }
  return gained == "none" ? "narrower" : "both";
}

TEST(Numbers, AreExact) {
  EXPECT_EQ(relation("{type: integer, minimum: 1, maximum: 3}", "enum: [1, 2, 3]"), "equal");
  EXPECT_EQ(relation("{type: integer, exclusiveMinimum: 0.5}", "{type: integer, minimum: 1}"),
            "equal");
  EXPECT_EQ(relation("type: integer", "{type: number, multipleOf: 1}"), "equal");
  EXPECT_EQ(relation("allOf: [{multipleOf: 4}, {multipleOf: 6}]", "multipleOf: 12"), "equal");
  EXPECT_EQ(relation("multipleOf: 0.3", "multipleOf: 0.1"), "wider");
  EXPECT_EQ(outside("minimum: 2", "exclusiveMinimum: 2"), "2");
  EXPECT_EQ(outside("{type: integer, maximum: 9007199254740993}", "maximum: 9007199254740992"),
            "9007199254740993");
  EXPECT_EQ(outside("{type: number, multipleOf: 7, minimum: 8, maximum: 13}", "false"), "none");
}

TEST(Strings, AreComparedByWhatTheirPatternsMatch) {
  EXPECT_EQ(relation("pattern: '^(ab)*a$'", "pattern: '^a(ba)*$'"), "equal");
  EXPECT_EQ(relation("pattern: '^.{3}'", "minLength: 3"), "wider");  // `.` is no line break.
  EXPECT_EQ(
      relation("pattern: '^[a-z]{2,4}$'", "{pattern: '^[a-z]+$', minLength: 2, maxLength: 4}"),
      "equal");
  EXPECT_EQ(relation("pattern: 'v1'", "pattern: '^v1'"), "narrower");
  EXPECT_EQ(relation("pattern: '^a'", "pattern: 'a$'"), "both");
  EXPECT_EQ(outside("pattern: '^[a-c]{2}$'", "pattern: '^(?!cb)'"), R"("cb")");
  EXPECT_EQ(outside("{type: string, pattern: '^(aa)+$', minLength: 3, maxLength: 3}", "false"),
            "none");
}

TEST(Strings, AreMeasuredInCodePoints) {
  EXPECT_EQ(outside("const: '😀'", "maxLength: 1"), "none");
  EXPECT_EQ(outside("const: '😀'", "minLength: 2"), "\"😀\"");
}

TEST(Formats, AreNotAsserted) { EXPECT_EQ(relation("{}", "format: uuid"), "equal"); }

TEST(Arrays, CountTheirDistinctItems) {
  EXPECT_EQ(outside("{items: {type: boolean}, uniqueItems: true}", "maxItems: 2"), "none");
  EXPECT_EQ(relation("{items: {enum: [1, 2, 3]}, uniqueItems: true}",
                     "{items: {enum: [1, 2, 3]}, uniqueItems: true, maxItems: 2}"),
            "narrower");
  EXPECT_EQ(outside("{items: {const: 1}, maxItems: 2}", "uniqueItems: true"), "[1,1]");
}

TEST(Arrays, PlaceWhatTheyMustContain) {
  EXPECT_EQ(relation("{prefixItems: [{}], items: false}", "maxItems: 1"), "equal");
  EXPECT_EQ(relation("contains: {}", "minItems: 1"), "equal");
  EXPECT_EQ(relation("{contains: {const: 1}, minContains: 0, maxContains: 0}",
                     "items: {not: {const: 1}}"),
            "equal");
  EXPECT_EQ(outside("allOf: [{contains: {const: 1}}, {contains: {const: 2}}]", "minItems: 2"),
            "none");
  EXPECT_EQ(outside("allOf: [{contains: {maximum: 1, type: integer}}, {contains: {const: 1}}]",
                    "minItems: 2"),
            "[1]");
}

TEST(Objects, KnowWhichSchemasApplyToAName) {
  EXPECT_EQ(
      relation("{properties: {a: {}}, additionalProperties: false}", "propertyNames: {const: a}"),
      "equal");
  EXPECT_EQ(
      relation("properties: {id: {type: string}}", "patternProperties: {'^id$': {type: string}}"),
      "equal");
  EXPECT_EQ(relation("patternProperties: {'^x-': {type: string}}",
                     "patternProperties: {'^x': {type: string}}"),
            "narrower");
  EXPECT_EQ(outside("propertyNames: {enum: [a, b]}", "maxProperties: 2"), "none");
  EXPECT_EQ(outside("{properties: {a: {const: 1}}, additionalProperties: false}",
                    "properties: {a: false}"),
            R"({"a":1})");
}

TEST(Objects, FollowTheirDependencies) {
  EXPECT_EQ(relation("dependentRequired: {a: [b]}", "{if: {required: [a]}, then: {required: [b]}}"),
            "equal");
  EXPECT_EQ(outside("{required: [a], dependentRequired: {a: [b], b: [c]}}", "minProperties: 3"),
            "none");
}

TEST(Unions, MayCoverWhatNoBranchCoversAlone) {
  EXPECT_EQ(relation("anyOf: [{maximum: 5}, {minimum: 5}]", "{}"), "equal");
  EXPECT_EQ(outside("type: number", "oneOf: [{maximum: 5}, {minimum: 5}]"), "5");
  EXPECT_EQ(relation("{required: [k], properties: {k: {enum: [1, 2]}}}",
                     "{required: [k], anyOf: [{properties: {k: {const: 1}}}, "
                     "{properties: {k: {const: 2}}}]}"),
            "equal");
  EXPECT_EQ(relation("oneOf: [{required: [a]}]", "oneOf: [{required: [a]}, {required: [b]}]"),
            "both");
}

TEST(Unevaluated, SeesThroughWhatAppliesInPlace) {
  EXPECT_EQ(relation("{allOf: [{properties: {a: {}}}], unevaluatedProperties: false}",
                     "{properties: {a: {}}, additionalProperties: false}"),
            "equal");
  EXPECT_EQ(relation("{allOf: [{properties: {a: {}}}], unevaluatedProperties: false}",
                     "{allOf: [{properties: {a: {}}}], additionalProperties: false}"),
            "narrower");
  EXPECT_EQ(relation("{contains: {const: 1}, unevaluatedItems: false}",
                     "{items: {const: 1}, minItems: 1}"),
            "equal");
}

TEST(Recursion, IsComparedHoweverItIsUnrolled) {
  const std::string list = "{type: object, properties: {n: {maximum: 9}, next: {$ref: '#'}}}";
  const auto in_twos = [](const std::string& limit) {
    return "{type: object, properties: {n: {maximum: 9}, next: {type: object, properties: {n: "
           "{maximum: " +
           limit + "}, next: {$ref: '#'}}}}}";
  };
  EXPECT_EQ(relation(list, in_twos("9")), "equal");
  EXPECT_EQ(relation(list, in_twos("8")), "narrower");
}

TEST(Recursion, WithoutAnEndAcceptsNothing) {
  EXPECT_EQ(outside("{type: object, required: [next], properties: {next: {$ref: '#'}}}", "false"),
            "none");
}

TEST(Drafts, AreEachReadAsTheyMeanIt) {
  const std::string draft4 = "$schema: 'http://json-schema.org/draft-04/schema#'";
  const std::string draft7 = "$schema: 'http://json-schema.org/draft-07/schema#'";
  EXPECT_EQ(relation("{" + draft4 + ", minimum: 1, exclusiveMinimum: true}", "exclusiveMinimum: 1"),
            "equal");
  EXPECT_EQ(relation("{" + draft7 + ", items: [{type: string}], additionalItems: false}",
                     "{prefixItems: [{type: string}], items: false}"),
            "equal");
  // Draft 7 ignores what stands beside a reference.
  const std::string beside = "$ref: '#/definitions/a', maximum: 1, definitions: {a: {}}";
  EXPECT_EQ(relation("{" + draft7 + ", " + beside + "}", "{" + beside + "}"), "narrower");
}

TEST(BackReferences, LeaveUndecidedOnlyWhatDependsOnThem) {
  const std::string doubled = R"(pattern: '^(a+)\1$')";
  EXPECT_EQ(relation(doubled, "pattern: '^(aa)+$'"), "undecided");
  EXPECT_EQ(relation("properties: {a: {" + doubled + "}, b: {maximum: 1}}",
                     "properties: {a: {" + doubled + "}, b: {maximum: 2}}"),
            "wider");
}

}  // namespace
}  // namespace semproof::testing
