#include <gtest/gtest.h>

#include <array>
#include "validator/base/text.h"
#include "validator/causes/judge.h"
#include "validator/document/reader.h"
#include "validator/schema/graph.h"

namespace semproof::testing {
namespace {

/// "level: message; message", for the findings above cosmetic.
std::string judge(std::string_view before, std::string_view after,
                  const causes::Options& options = {}) {
  schema::Graph graph;
  const Value old = parse_yaml(before);
  const Value now = parse_yaml(after);
  const causes::Conclusion verdict =
      causes::Judge().judge(graph.root(old, "a.json"), graph.root(now, "b.json"), options);
  std::string text = std::string(to_string(verdict.level)) + ":";
  for (const Finding& finding : verdict.findings) {
    text += finding.effect == Effect::kCosmetic ? "" : " " + finding.message + ";";
  }
  return text;
}

std::string level(std::string_view before, std::string_view after,
                  const causes::Options& options = {}) {
  const std::string text = judge(before, after, options);
  return text.substr(0, text.find(':'));
}

TEST(Causes, AreWordedAsAPersonWould) {
  EXPECT_EQ(
      judge("properties: {mode: {enum: [merge, replace]}}", "properties: {mode: {enum: [merge]}}"),
      R"(major: `mode` no longer accepts "replace";)");
  EXPECT_TRUE(contains(judge("properties: {timeout: {}}", "properties: {timeoutMs: {}}"),
                       "`timeout` was removed (renamed to `timeoutMs`?)"));
  EXPECT_EQ(judge("properties: {ttl: {}}", "properties: {ttl: {not: {}}}"),
            "major: `ttl` was retired;");
}

TEST(Causes, ARefactorIsCosmetic) {
  EXPECT_EQ(judge("{type: [string, 'null'], maxLength: 3}",
                  "{anyOf: [{$ref: '#/$defs/s'}, {const: null}], $defs: {s: {type: string, "
                  "maxLength: 3}}}"),
            "patch:");
  EXPECT_EQ(judge("pattern: '^\\d{2}$'", "pattern: '^[0-9][0-9]$'"), "patch:");
}

TEST(Causes, EachOfAVeryWideObjectIsProven) {
  std::array<std::string, 2> sides;
  for (int index = 0; index < 3000; ++index) {
    sides[0] += "p" + std::to_string(index) + ": {maximum: 1}, ";
    sides[1] += "p" + std::to_string(index) + ": {maximum: 2}, ";
  }
  const std::string text =
      judge("properties: {" + sides[0] + "}", "properties: {" + sides[1] + "}");
  EXPECT_TRUE(text.starts_with("minor:") && contains(text, "`p2999` now has maximum 2"));
  EXPECT_FALSE(contains(text, "cannot tell"));
  EXPECT_EQ(level("properties: {" + sides[0] + "last: {}}",
                  "properties: {" + sides[1] + "last: {maximum: 0}}"),
            "major");
}

TEST(Roles, DecideWhomADirectionBreaks) {
  const causes::Options output{.role = Role::kOutput};
  EXPECT_EQ(level("enum: [1]", "enum: [1, 2]"), "minor");
  EXPECT_EQ(level("enum: [1]", "enum: [1, 2]", output), "major");
  EXPECT_EQ(level("enum: [1, 2]", "enum: [1]", output), "patch");
  EXPECT_EQ(level("enum: [1, 2]", "enum: [1]", {.role = Role::kBoth}), "major");
  EXPECT_EQ(level("properties: {a: {}}", "{}", output), "major");
  EXPECT_EQ(level("default: 1", "default: 2"), "minor");
  EXPECT_EQ(level("contains: {type: string}", "contains: {type: string, format: uuid}"), "major");
  EXPECT_EQ(level("format: int32", "format: int64"), "minor");
  EXPECT_EQ(level("type: string", "{type: string, format: uuid}"), "major");
}

TEST(NewNames, AreHarmlessOnlyWhereTheyWereUnconstrained) {
  constexpr std::string_view kTyped = "{type: object, properties: {a: {type: string}}}";
  EXPECT_EQ(level("type: object", kTyped), "minor");
  EXPECT_EQ(level("type: object", kTyped, {.strict = true}), "major");
  EXPECT_EQ(level("{type: object, additionalProperties: {type: number}}", kTyped), "major");
  EXPECT_EQ(
      level("type: object", "{type: object, properties: {a: {type: string}}, maxProperties: 5}"),
      "major");
}

TEST(NewNames, AreNotDeclaredByATestOnThem) {
  EXPECT_EQ(level("type: object", "{type: object, not: {required: [a], properties: {a: {}}}}"),
            "major");
  EXPECT_EQ(level("type: object",
                  "{type: object, if: {required: [a], properties: {a: {}}}, then: false}"),
            "major");
}

TEST(NewNames, AreNotNewIfAnotherSchemaOfTheValueDeclaresThem) {
  const auto typing = [](const std::string& rest, const std::string& key) {
    return level(replace_all("{" + key + ", " + rest + "}", "@", "{type: object}"),
                 replace_all("{" + key + ", " + rest + "}", "@",
                             "{type: object, properties: {a: {type: integer}}}"));
  };
  const std::string declared = "{properties: {a: {type: string}}}";
  const std::string inner = "{properties: {m: " + declared + "}}";
  EXPECT_EQ(typing("anyOf: [" + inner + ", {required: [k]}]", "properties: {m: @}"), "major");
  EXPECT_EQ(typing("if: {required: [k]}, then: " + inner, "properties: {m: @}"), "major");
  EXPECT_EQ(typing("contains: " + declared, "items: @"), "major");
  EXPECT_EQ(typing("anyOf: [" + declared + ", {required: [k]}]", "if: {}, then: @"), "major");
  const auto when = [](const std::string& kind, const std::string& then) {
    return "{if: {properties: {k: {enum: [" + kind + "]}}}, then: " + then + "}";
  };
  EXPECT_EQ(
      typing("required: [k]", "allOf: [" + when("1", "@") + "," + when("1, 2", declared) + "]"),
      "major");
  // These never apply together.
  EXPECT_EQ(typing("type: object, required: [k]",
                   "allOf: [" + when("1", "@") + "," + when("2", declared) + "]"),
            "minor");
}

std::string repeated(int count, std::string_view pattern) {
  std::string text;
  for (int index = 0; index < count; ++index) {
    text += replace_all(pattern, "#", std::to_string(index)) + ",";
  }
  return text;
}

TEST(LongLists, OfBranchesAndConditionsAreDecidedAndEachCauseIsNamed) {
  for (const std::string& schema :
       {"oneOf: [" +
            repeated(
                3000,
                "{type: object, required: [k], properties: {k: {const: #}, v#: {maximum: @}}}") +
            "]",
        "allOf: [" +
            repeated(3000,
                     "{if: {required: [k], properties: {k: {const: #}}}, then: {properties: {v#: "
                     "{maximum: @}}}}") +
            "]"}) {
    const std::string text = judge(replace_all(schema, "@", "1"), replace_all(schema, "@", "2"));
    EXPECT_TRUE(text.starts_with("minor:") && contains(text, "`v2999` now has maximum 2"));
    EXPECT_FALSE(contains(text, "cannot tell"));
    // One break among them, long after the causes have ceased to get witnesses of their own.
    const std::string one_lowered = replace_all(schema, "v2900: {maximum: @", "v2900: {maximum: 0");
    EXPECT_EQ(level(replace_all(schema, "@", "1"), replace_all(one_lowered, "@", "2")), "major");
  }
}

TEST(Invariants, AChangedOneIsNeverIgnored) {
  EXPECT_EQ(level("x-invariants: [{rule: self > 1}]", "x-invariants: [{rule: self > 2}]"), "major");
}

}  // namespace
}  // namespace semproof::testing
