#include <gtest/gtest.h>

#include <atomic>
#include <tuple>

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

TEST(Validate, AModelineInABlockScalarIsData) {
  const Sandbox box;
  box.write("strict.json", R"({"required": ["kind"]})");
  box.write("lax.json", "true");
  box.write("semproof.yaml", "{version: 1, validate: [{files: a.yaml, schema: strict.json}]}");
  box.write("a.yaml", "data: |\n  # yaml-language-server: $schema=lax.json\n");
  EXPECT_TRUE(ends(box.run_semproof({"validate", "a.yaml"}), 1, {"kind"}));
}

TEST(Validate, AMappedFileIsJudgedOrReportedWhateverItsName) {
  const Sandbox box;
  box.write("s.json", R"({"properties": {"port": {"type": "integer"}}})");
  box.write("semproof.yaml", "{version: 1, validate: [{files: 'conf/*', schema: s.json}]}");
  for (const auto& [text, status, words] : {std::tuple{R"({"port": 1})", 0, "1 file valid"},
                                            {R"({"port": "high"})", 1, "conf/Shopfile:1:10"},
                                            {"// a\n{port: 'high'}", 1, "conf/Shopfile:2:8"},
                                            {"port: high", 1, "conf/Shopfile:1:7"},
                                            {"port = 'high'", 1, "conf/Shopfile:1:8"},
                                            {R"({"port": })", 1, "expected a JSON value"},
                                            {"Some prose.", 3, "conf/Shopfile"}}) {
    box.write("conf/Shopfile", text);
    EXPECT_TRUE(ends(box.run_semproof({"validate", "conf"}), status, {words})) << text;
  }
  box.write("conf/Shopfile", "port: 1");
  box.write("conf/shop.cfg", "port: high");
  box.write("README", "Not mapped.");
  EXPECT_TRUE(ends(box.run_semproof({"validate", "."}), 1, {"1 of 2 files", "conf/shop.cfg:1:7"}));
  EXPECT_TRUE(ends(box.run_semproof({"validate", "conf/Shopfile"}), 0));
}

TEST(Validate, Json5IsReadWhereverJsonIs) {
  const Sandbox box;
  box.write("s.json5", "{properties: {a: {$ref: 'part.json5'}}}");
  box.write("part.json5", "{maximum: 0x10, /* bytes */}");
  box.write("data/a.json5", "{$schema: '../s.json5',\n a: +17.}");
  EXPECT_TRUE(ends(box.run_semproof({"validate", "data"}), 1, {"data/a.json5:2:5", "16"}));
  EXPECT_TRUE(
      ends(box.run_semproof({"validate", "-s", "s.json5", "--syntax=json5", "-"}, "{a: 1}"), 0));
  box.write("less.json5", "{maximum: .5}");
  EXPECT_TRUE(ends(box.run_semproof({"diff", "part.json5", "less.json5"}), 1, {"0.5"}));
}

TEST(Validate, EachDocumentOfAStreamShowsItsOwnLine) {
  EXPECT_TRUE(ends(validate("properties: {b: {type: string}}", "a.yaml", "a: 1\n---\na: 2\nb: 3\n"),
                   1, {"a.yaml:4:4", "4 | b: 3"}));
}

TEST(Validate, AnApiIsNoSchemaButItsComponentsAre) {
  const Sandbox box;
  box.write("api.yaml",
            "{openapi: 3.0.3, paths: {/a: {get: {}}}, components: {schemas: {Bin: {}}}}");
  box.write("old.yaml", "{swagger: 2.0, definitions: {Bin: {}}}");
  box.write("via.yaml", "$ref: api.yaml");
  for (const auto& [schema, way] :
       {std::pair{"api.yaml", "'api.yaml#/components/schemas/Bin'"},
        {"api.yaml#/components/schemas", "'api.yaml#/components/schemas/Bin'"},
        {"api.yaml#/paths/~1a/get", "'api.yaml#/components/schemas/Bin'"},
        {"via.yaml", "'api.yaml#/components/schemas/Bin'"},
        {"old.yaml", "'old.yaml#/definitions/Bin'"}}) {
    EXPECT_TRUE(ends(box.run_semproof({"validate", "-s", schema, "-"}, "1"), 2, {way})) << schema;
  }
}

TEST(Validate, AComponentIsReadInItsDocumentsDialect) {
  const Sandbox box;
  const std::string old_style =
      "{type: number, nullable: true, minimum: 1, exclusiveMinimum: true}";
  box.write("v30.yaml", "{openapi: 3.0.3, components: {schemas: {A: " + old_style + "}}}");
  box.write("v31.yaml",
            "{openapi: 3.1.0, components: {schemas: {A: {type: number, nullable: true,"
            " exclusiveMinimum: 1}}}}");
  box.write("v2.yaml",
            "{swagger: '2.0', definitions: {A: {type: number, x-nullable: true,"
            " minimum: 1, exclusiveMinimum: true}}}");
  box.write("via.yaml", "$ref: 'v30.yaml#/components/schemas/A'");
  for (const auto& [schema, status_of_null] : {std::pair{"v30.yaml#/components/schemas/A", 0},
                                               {"v31.yaml#/components/schemas/A", 1},
                                               {"v2.yaml#/definitions/A", 0},
                                               {"via.yaml", 0}}) {
    for (const auto& [text, status] : {std::pair{"null", status_of_null}, {"1", 1}, {"2", 0}}) {
      EXPECT_TRUE(ends(box.run_semproof({"validate", "-s", schema, "-"}, text), status))
          << schema << " on " << text;
    }
  }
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
