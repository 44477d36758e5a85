#include <gtest/gtest.h>

#include "tests/support/sandbox.h"

namespace semproof::testing {
namespace {

std::string api(const std::string& operation, const std::string& rest = "") {
  return "openapi: 3.0.3\ninfo: {title: Depot, version: 1.0.0}\npaths: {/parcels: {post: {" +
         operation + "}}}\n" + rest;
}

std::string body(const std::string& schema) {
  return "{content: {application/json: {schema: " + schema + "}}}";
}

Outcome diff(const std::string& before, const std::string& after,
             const std::string& option = "--jobs=2") {
  const Sandbox box;
  return box.run_semproof({"diff", box.write("a.yaml", before), box.write("b.yaml", after),
                           "--today=2026-06-01", option});
}

TEST(OpenApi, RequestsAreInputAndResponsesOutputAndCallbacksTheReverse) {
  const std::string plain = body("{type: string}");
  const std::string nullable = body("{type: string, nullable: true}");
  EXPECT_TRUE(ends(diff(api("requestBody: " + plain), api("requestBody: " + nullable)), 0,
                   {"level minor"}));
  EXPECT_TRUE(
      ends(diff(api("responses: {2XX: " + plain + "}"), api("responses: {2XX: " + nullable + "}")),
           1, {"POST /parcels", R"("body":null)"}));
  const auto callback = [](const std::string& sent) {
    return api("callbacks: {done: {'{$request.body#/url}': {post: {requestBody: " + sent + "}}}}");
  };
  EXPECT_TRUE(ends(diff(callback(plain), callback(nullable)), 1));
}

TEST(OpenApi, RemovalIsExcusedAfterTheSunsetAndAtAlpha) {
  const std::string none = "openapi: 3.0.3\ninfo: {title: Depot, version: 1.0.0}\npaths: {}";
  EXPECT_TRUE(ends(diff(api("deprecated: true, x-sunset: 2026-05-01"), none), 0));
  EXPECT_TRUE(ends(diff(api("deprecated: true, x-sunset: 2026-07-01"), none), 1));
  EXPECT_TRUE(ends(diff(api("deprecated: true"), none), 1));
  EXPECT_TRUE(ends(diff(api("x-stability-level: alpha"), none), 0));
  EXPECT_TRUE(ends(diff(api("x-stability-level: alpha, parameters: [{in: query, name: q}]"),
                        api("x-stability-level: alpha")),
                   0));
  EXPECT_TRUE(ends(diff(api(""), api("deprecated: true, x-sunset: soon")), 1, {"sunset-broken"}));
  EXPECT_TRUE(
      ends(diff(api(""), api("deprecated: true, x-sunset: 2026-06-05"), "--grace-days=30"), 1));
}

TEST(OpenApi, WhatNoKeywordEnforcesCanBreakToo) {
  const auto parameter = [](const std::string& schema) {
    return api("parameters: [{in: query, name: q, schema: {type: string, " + schema + "}}]");
  };
  EXPECT_TRUE(ends(diff(parameter("default: a"), parameter("default: b")), 1, {"default-changed"}));
  EXPECT_TRUE(
      ends(diff(parameter("x-extensible-enum: [a, b]"), parameter("x-extensible-enum: [a]")), 1));
  const auto answer = [](const std::string& flag) {
    return api("responses: {200: " +
               body("{required: [pin], properties: {pin: {writeOnly: " + flag + "}}}") + "}");
  };
  EXPECT_TRUE(ends(diff(answer("true"), answer("false")), 1, {"no longer write-only"}));
}

TEST(OpenApi, ARenamedComponentIsNoChangeAndADroppedOneIs) {
  const auto pets = [](const std::string& branches) {
    return api(
        "requestBody: " + body("{anyOf: [{$ref: '#/components/schemas/Cat'}" + branches + "]}"),
        "components: {schemas: {Cat: {type: object}, Hare: {type: object}, Rabbit: {type: "
        "object}}}");
  };
  const std::string before = pets(", {$ref: '#/components/schemas/Rabbit'}");
  EXPECT_TRUE(
      ends(diff(before, pets(", {$ref: '#/components/schemas/Hare'}")), 0, {"level patch"}));
  EXPECT_TRUE(ends(diff(before, pets("")), 1, {"`Rabbit`"}));
}

TEST(OpenApi, TheSubtypesOfADiscriminatorAreCompared) {
  const auto pets = [](const std::string& mapping, const std::string& lives) {
    const std::string pet = "{$ref: '#/components/schemas/Pet'}";
    return api("requestBody: " + body("{items: " + pet + "}"),
               "components: {schemas: {Pet: {type: object, discriminator: {propertyName: t" +
                   mapping + "}}," + "Cat: {allOf: [" + pet + ", {properties: {lives: {type: " +
                   lives + "}}}]}, Dog: {allOf: [" + pet + "]}}}");
  };
  EXPECT_TRUE(ends(diff(pets("", "number"), pets("", "number")), 0, {"level none"}));
  EXPECT_TRUE(ends(diff(pets("", "number"), pets("", "integer")), 1, {"subtype `Cat`"}));
  EXPECT_TRUE(ends(diff(pets(", mapping: {c: Cat, d: Dog}", "number"),
                        pets(", mapping: {c: '#/components/schemas/Dog', d: Cat}", "number")),
                   1, {"subtype `c`"}));
}

TEST(OpenApi, OAuthSchemesAreToldApartByFlowAndIssuer) {
  const auto secured = [](const std::string& requirement) {
    return api("security: [{" + requirement + "}]", R"(components: {securitySchemes: {
      user: {type: oauth2, flows: {password: {tokenUrl: /a}}}, renamed: {type: oauth2, flows: {password: {tokenUrl: /a}}},
      admin: {type: oauth2, flows: {password: {tokenUrl: /b}}}, web: {type: oauth2, flows: {implicit: {}}}}})");
  };
  EXPECT_TRUE(ends(diff(secured("user: []"), secured("renamed: []")), 0));
  for (const char* stricter : {"admin: []", "web: []", "user: [], admin: []"}) {
    EXPECT_TRUE(ends(diff(secured("user: []"), secured(stricter)), 1, {"security-changed"}));
  }
}

TEST(OpenApi, ChangesOutsideTheKeywordsAreNotCosmetic) {
  const auto answer = [](const std::string& property) {
    return "responses: {200: " + body("{properties: {a: " + property + "}}") + "}";
  };
  const auto xml = [](const std::string& extra) {
    return "requestBody: {content: {text/xml: {schema: {properties: {a: {" + extra + "}}}}}}";
  };
  for (const auto& [before, after] :
       {std::pair{answer("{deprecated: true, x-sunset: 2030-01-01}"),
                  answer("{deprecated: true, x-sunset: 2027-01-01}")},
        {answer("{type: string}"), answer("{allOf: [{type: string}], nullable: true}")},
        {xml(""), xml("xml: {attribute: true}")},
        {"x-sunset: 2030-01-01", "x-sunset: 2027-01-01"},
        {"responses: {default: " + body("{type: object}") + "}",
         "responses: {200: " + body("{type: integer}") + ", default: " + body("{type: object}") +
             "}"}}) {
    EXPECT_TRUE(ends(diff(api(before), api(after)), 1)) << after;
  }
  EXPECT_TRUE(ends(diff(api("servers: [{url: //a.test}]"), api("servers: [{url: //b.test}]")), 0,
                   {"servers-changed"}));
  EXPECT_TRUE(ends(diff(api(""), api("parameters: [{in: query, name: q, required: 'true'}]")), 3));
}

TEST(OpenApi, AFieldThatTravelsAsTextMayBecomeAString) {
  const auto form = [](const std::string& field) {
    return api(
        "requestBody: {content: {application/x-www-form-urlencoded: {schema: {type: object, "
        "properties: {a: " +
        field + "}}}}}");
  };
  EXPECT_TRUE(ends(diff(form("{type: integer}"), form("{type: string}")), 0));
  EXPECT_TRUE(ends(diff(form("{type: integer}"), form("{type: string, maxLength: 1}")), 1));
}

TEST(Bundles, GroupedDefinitionsAreCompared) {
  EXPECT_TRUE(ends(diff("$defs: {ns: {$defs: {A: {type: string}}}}",
                        "$defs: {ns: {$defs: {A: {type: integer}}}}", "--kind=schema"),
                   1));
  EXPECT_TRUE(ends(diff("$defs: {v1: {A: {type: string}}}", "$defs: {v1: {A: {type: integer}}}",
                        "--kind=schema"),
                   1));
}

TEST(OpenApi, SwaggerIsReadIntoTheSameModel) {
  const std::string swagger = R"(swagger: "2.0"
info: {title: Depot, version: 1.0.0}
consumes: [application/json]
paths: {/parcels: {post: {parameters: [{in: body, name: b, schema: {type: string}}]}}})";
  EXPECT_TRUE(
      ends(diff(swagger, api("requestBody: " + body("{type: string}"))), 0, {"level patch"}));
  EXPECT_TRUE(ends(diff(swagger, api("requestBody: " + body("{type: integer}"))), 1));
}

TEST(OpenApi, ADescriptionMayBeSplitOverFiles) {
  const Sandbox box;
  for (const std::string side : {"old", "new"}) {
    box.write(side + "/api.yaml", api("requestBody: {$ref: 'parts/body.yaml'}"));
    box.write(side + "/parts/body.yaml", body("{$ref: 'mode.yaml'}"));
    box.write(side + "/parts/mode.yaml", side == "old" ? "enum: [a, b]" : "enum: [a]");
  }
  EXPECT_TRUE(ends(box.run_semproof({"diff", "old/api.yaml", "new/api.yaml"}), 1, {"mode.yaml:1"}));
  EXPECT_TRUE(ends(box.run_semproof({"diff", "old", "new"}), 1, {"POST /parcels"}));
}

TEST(OpenApi, ANewOperationIdIsNamed) {
  EXPECT_TRUE(ends(diff(api("operationId: send"), api("operationId: post"), "--verbose"), 0,
                   {"level patch", "`send` is now `post`"}));
}

TEST(Packages, TheirVersionIsHeldToTheLevelOnRequest) {
  const Sandbox box;
  box.write("old/package.json", R"({"name": "api", "version": "1.4.0"})");
  box.write("new/package.json", R"({"name": "api", "version": "1.4.1"})");
  box.write("old/a.json", R"({"enum": [1]})");
  box.write("new/a.json", R"({"enum": [1, 2]})");
  EXPECT_TRUE(ends(box.run_semproof({"diff", "old", "new"}), 0));
  EXPECT_TRUE(ends(box.run_semproof({"diff", "old", "new", "--check-version"}), 1,
                   {"version-understated", "write 1.5.0"}));
  box.write("new/package.json", R"({"name": "api", "version": "1.5.0"})");
  EXPECT_TRUE(ends(box.run_semproof({"diff", "old", "new", "--check-version"}), 0));
  box.write("new/a.json", R"({"$ref": "https://example.com/unknown"})");
  EXPECT_TRUE(
      ends(box.run_semproof({"diff", "old", "new", "--check-version", "--allow=major"}), 3));
}

TEST(OpenApi, FaultsAreNamed) {
  EXPECT_TRUE(ends(diff(api(""), "type: string"), 2));
  EXPECT_TRUE(ends(diff(api(""), "openapi: 3.0.3\npaths: 7"), 2, {"b.yaml:2"}));
  EXPECT_TRUE(ends(diff(api(""), api("parameters: [{in: query, name: q}]"), "--check-version"), 1,
                   {"version-understated"}));
  EXPECT_TRUE(ends(diff(api("requestBody: " + body("{minLength: 1}")),
                        api("requestBody: " + body("{minLength: x}"))),
                   3, {"contract-warning"}));
}

TEST(Surfaces, AnExportThatIsShutOffBreaks) {
  for (const auto& [before, after] :
       {std::pair{R"({"./*": "./d/*.js"})", R"({"./*": "./d/*.js", "./inner/*": null})"},
        {R"({"require": "./a.cjs"})", R"({"require": null, "default": "./a.js"})"},
        {R"([{"import": "./a.js", "require": "./a.cjs"}])", R"([{"import": "./a.js"}])"},
        {R"({"./x": "./x.js"})", R"({"./x": []})"}}) {
    const Sandbox box;
    box.write("old/package.json", std::string(R"({"name": "a", "exports": )") + before + "}");
    box.write("new/package.json", std::string(R"({"name": "a", "exports": )") + after + "}");
    EXPECT_TRUE(ends(box.run_semproof({"diff", "old", "new"}), 1)) << after;
  }
}

TEST(Surfaces, RemovedNamesBreakAndMovedOnesAreNoChange) {
  const Sandbox box;
  box.write("old/a.json", R"x({"entry": ".", "exports": ["A (type)", "B (const)"]})x");
  box.write("new/a.json", R"x({"entry": ".", "exports": ["A (type)"]})x");
  EXPECT_TRUE(ends(box.run_semproof({"diff", "old", "new"}), 1, {"name-removed"}));
  box.write("new/b.json", R"x({"entry": ".", "exports": ["B (const)"]})x");
  EXPECT_TRUE(ends(box.run_semproof({"diff", "old", "new"}), 0, {"level none"}));
  box.write("old/package.json",
            R"({"name": "a", "exports": {".": "./a.js"}, "bin": {"a": "a.js"}})");
  box.write("new/package.json", R"({"name": "a", "exports": {".": "./b.js"}})");
  EXPECT_TRUE(ends(box.run_semproof({"diff", "old", "new"}), 1, {"name-removed"}));
}

}  // namespace
}  // namespace semproof::testing
