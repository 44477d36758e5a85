#include <gtest/gtest.h>

#include <atomic>

#include "tests/support/loopback.h"
#include "tests/support/places.h"
#include "tests/support/sandbox.h"

namespace semproof::testing {
namespace {

Outcome validate(std::string_view schema, const std::string& name, std::string_view text,
                 const std::string& option = "--jobs=2") {
  const Sandbox box;
  box.write("s.yaml", schema);
  box.write(name, text);
  return box.run_semproof({"validate", "--schema=s.yaml", name, option});
}

TEST(Validate, ErrorsPointAtTheSourceAndSuggestTheNearName) {
  EXPECT_TRUE(ends(validate("{properties: {mode: {enum: [merge]}}, additionalProperties: false}",
                            "a.yaml", "mode: merg\nmdoe: 1\n"),
                   1, {"a.yaml:1:7", "^^^^", "did you mean \"merge\"", "did you mean \"mode\""}));
}

TEST(Validate, AUnionReportsTheBranchThatWasMeant) {
  const Outcome outcome = validate(R"(oneOf:
  - {properties: {kind: {const: van}}, required: [plate]}
  - {properties: {kind: {const: bike}}, required: [gears]})",
                                   "a.json", R"({"kind": "bike"})");
  EXPECT_TRUE(ends(outcome, 1, {"gears"}));
  EXPECT_FALSE(outcome.says("plate"));
}

TEST(Validate, FormatsWarnAssertOrAreIgnored) {
  EXPECT_TRUE(ends(validate("format: date", "a.jsonl", R"("2026-02-30")"), 0, {"format-violated"}));
  EXPECT_TRUE(ends(validate("format: date", "a.json", R"("2026-02-30")", "--formats=assert"), 1));
  EXPECT_FALSE(
      validate("format: date", "a.json", R"("x")", "--formats=ignore").says("format-violated"));
}

TEST(Validate, CommentsNeedTheirExtensionOrTheFlag) {
  EXPECT_TRUE(ends(validate("{}", "a.json", "[1,] // c"), 1, {"--jsonc"}));
  EXPECT_TRUE(ends(validate("{}", "a.json", "[1,] // c", "--jsonc"), 0));
  EXPECT_TRUE(ends(validate("{}", "a.jsonc", "[1,] // c"), 0));
}

TEST(Validate, ABadLineIsReportedAndTheRestIsStillChecked) {
  EXPECT_TRUE(
      ends(validate("type: integer", "a.jsonl", "1\n{\n\n1.5\n"), 1, {"a.jsonl:2", "a.jsonl:4"}));
}

TEST(Validate, TheReportIsTheSameForAnyNumberOfJobs) {
  std::string lines;
  for (int index = 0; index < 400000; ++index) {
    lines += index % 250 == 0 ? "\"text\"\n" : "1234567\n";
  }
  EXPECT_EQ(validate("type: integer", "a.jsonl", lines, "--jobs=1").out,
            validate("type: integer", "a.jsonl", lines, "--jobs=5").out);
}

TEST(Validate, ARepeatedKeyIsAnErrorWhereTheSchemaReadsIt) {
  for (const char* name : {"a.json", "a.jsonl"}) {
    EXPECT_TRUE(ends(validate("properties: {a: {type: integer}}", name, R"({"a": 1, "a": 2})"), 1,
                     {":1:10", "1:2"}));
    EXPECT_TRUE(ends(validate("type: object", name, R"({"a": 1, "a": 2})"), 0));
  }
  EXPECT_TRUE(ends(validate("type: object\ntype: array", "a.json", "{}"), 2, {"s.yaml:2"}));
}

TEST(Validate, ABrokenSchemaIsNeverAPass) {
  for (const char* schema : {"type: text", "$ref: '#/nowhere'", "$ref: missing.json",
                             "allOf: [{$ref: '#'}]", "properties: {b: {$ref: '#/properties/b'}}"}) {
    EXPECT_TRUE(ends(validate(schema, "a.json", "{}"), 2, {"s.yaml:1"}));
  }
}

TEST(Validate, AnEndlessPartStopsOnlyTheDocumentsThatGetToIt) {
  constexpr std::string_view kSchema = "properties: {b: {allOf: [{$ref: '#/properties/b'}]}}";
  EXPECT_TRUE(ends(validate(kSchema, "a.json", "{}"), 0, {"endless"}));
  EXPECT_TRUE(ends(validate(kSchema, "a.json", R"({"b": 1})"), 2, {"endless"}));
  EXPECT_TRUE(ends(validate(kSchema, "a.jsonl", R"({"b": 1})"), 2, {"endless"}));
}

TEST(Validate, InvariantsShowTheirValues) {
  EXPECT_TRUE(
      ends(validate("items: {x-invariants: [{rule: self.a < self.b, message: out of order}]}",
                    "a.jsonl", R"([{"a": 3, "b": 2}])"),
           1, {"out of order", "a is 3, b is 2"}));
}

TEST(Validate, TheStandardsOutputsAreOffered) {
  EXPECT_EQ(validate("type: string", "a.json", "1", "--output=flag").out, "{\"valid\":false}\n");
  EXPECT_TRUE(ends(validate("type: string", "a.json", "1", "--output=basic"), 1,
                   {R"("keywordLocation":"/type")"}));
}

TEST(Validate, AFileFindsItsSchema) {
  const Sandbox box;
  box.write("s.json", R"({"required": ["a"]})");
  box.write("semproof.yaml", "{version: 1, validate: [{files: '*.toml', schema: s.json}]}");
  box.write("a.json", R"({"$schema": "s.json"})");
  box.write("a.yaml", "# yaml-language-server: $schema=s.json\nb: 1");
  box.write("a.toml", "b = 1");
  EXPECT_TRUE(ends(box.run_semproof({"validate", "a.*"}), 1, {"3 of 3 files invalid"}));
  EXPECT_TRUE(ends(box.run_semproof({"validate", "-s", "s.json", "-"}, R"({"a": 1})"), 0));
  EXPECT_TRUE(ends(box.run_semproof({"validate", "-s", "s.json", "*.nothing"}), 2));
}

TEST(Validate, AReferenceStaysInsideTheRootsUnlessAllowed) {
  const Sandbox box;
  const Sandbox outside;
  box.write("s.json", R"({"$ref": ")" + outside.write("other.json", "true") + "\"}");
  box.write("a.json", "1");
  EXPECT_TRUE(ends(box.run_semproof({"validate", "-s", "s.json", "a.json"}), 2, {"--allow-path"}));
  EXPECT_TRUE(ends(
      box.run_semproof({"validate", "-s", "s.json", "a.json", "--allow-path", outside.root()}), 0));
}

TEST(Validate, RemoteSchemasAreFetchedOnlyOnRequestAndThenCached) {
  const Sandbox box;
  std::atomic<int> requests = 0;
  const Loopback server([&](const std::string& request) {
    ++requests;
    return request.starts_with("GET /loop") ? http_response(302, "", "Location: /loop\r\n")
                                            : http_response(200, R"({"type": "string"})");
  });
  const auto run = [&](const std::string& path, const std::string& option) {
    box.write("s.json", R"({"$ref": ")" + server.url() + path + "\"}");
    return box.run({build_path("bin/semproof"), "validate", "-s", "s.json", "-", option}, "1",
                   {"SEMPROOF_CACHE=" + box.path("cache")});
  };
  EXPECT_TRUE(ends(run("/s", "-v"), 3, {"--fetch"}));
  EXPECT_TRUE(ends(run("/s", "--fetch"), 1));
  EXPECT_TRUE(ends(run("/s", "-v"), 1));
  EXPECT_EQ(requests, 1);
  EXPECT_TRUE(ends(run("/loop", "--fetch"), 3, {"redirects"}));
  EXPECT_EQ(requests, 7);
}

}  // namespace
}  // namespace semproof::testing
