// An operation in a file that did not change is compared only if something else gives it another
// meaning. Each test changes one such thing.

#include <gtest/gtest.h>

#include <map>

#include "tests/gates/openapi/descriptions.h"

namespace semproof::testing {
namespace {

using Files = std::map<std::string, std::string>;

const std::string kPaths = "paths: {/a: {post: {$ref: ops/post.yaml}}}\n";

std::string taking(const std::string& target) {
  return "requestBody: " + body("{$ref: '" + target + "'}");
}

/// Compares two folders, which have `before` and `after` for each `@`. An empty file is left out.
Outcome diff_folders(const Files& files, const std::string& before, const std::string& after) {
  const Sandbox box;
  for (const auto& [name, text] : files) {
    for (const auto& [folder, filling] : {std::pair("a/", before), {"b/", after}}) {
      if (const std::string filled = replace_all(text, "@", filling); !filled.empty()) {
        box.write(folder + name, filled);
      }
    }
  }
  return box.run_semproof({"diff", "a", "b"});
}

TEST(SameFiles, AChangeIsSeenAtAnyRemoveAndRoundACircle) {
  const Files files{
      {"api.yaml", api("paths: {/a: {post: {$ref: ops/post.yaml}}, /b: {put: {$ref: "
                       "ops/put.yaml}}, /c: {patch: {$ref: ops/patch.yaml}}}")},
      {"ops/post.yaml", taking("../one.yaml")},
      {"ops/put.yaml", taking("../two.yaml")},
      {"ops/patch.yaml", taking("../apart.yaml")},
      {"one.yaml", "properties: {two: {$ref: two.yaml}, leaf: {$ref: 'leaf.yaml#/Leaf'}}"},
      {"two.yaml", "properties: {one: {$ref: one.yaml}}"},
      {"apart.yaml", "type: object"},
      {"leaf.yaml", "Leaf: {maxLength: @}"}};
  EXPECT_TRUE(ends(diff_folders(files, "9", "8"), 1, {"3 of 4 contracts changed, 3 breaking"}));
  EXPECT_TRUE(ends(diff_folders(files, "9", "9"), 0, {"0 of 4 contracts changed"}));
}

TEST(SameFiles, AResponseIsReadAgainIfWhatItRefersToChanged) {
  const Files files{{"api.yaml", api(kPaths)},
                    {"ops/post.yaml", "responses: {200: {$ref: ../ok.yaml}}"},
                    {"ok.yaml", "headers: {Left: {$ref: left.yaml}}"},
                    {"left.yaml", "required: @"}};
  EXPECT_TRUE(ends(diff_folders(files, "true", "false"), 1, {"`Left` is no longer required"}));
}

TEST(SameFiles, OneNameMeansAnotherFileInAnotherFolder) {
  const Files files{
      {"api.yaml", api("paths: {/a: {get: {$ref: a/get.yaml}}, /b: {get: {$ref: b/get.yaml}}}")},
      {"a/get.yaml", "parameters: [$ref: q.yaml]"},
      {"b/get.yaml", "parameters: [$ref: q.yaml]"},
      {"a/q.yaml", "{in: query, name: q}"},
      {"b/q.yaml", "{in: query, name: q, required: @}"}};
  EXPECT_TRUE(ends(diff_folders(files, "false", "true"), 1, {"GET /b, request", "2 of 3"}));
}

TEST(SameFiles, WhatAnOperationInheritsStillCounts) {
  const auto with = [](const std::string& root) {
    return Files{
        {"api.yaml", api(root)},
        {"ops/post.yaml", kOk},
        {"shared.yaml", "Loose: {in: query, name: q}\nFirm: {in: query, name: q, required: true}"},
        {"x.yaml", "{in: path, name: x, schema: {maxLength: 3}}"}};
  };
  EXPECT_TRUE(
      ends(diff_folders(with(kPaths + "security: [@]"), "", "{key: []}"), 1, {"security-changed"}));
  EXPECT_TRUE(ends(diff_folders(with(kPaths + "servers: [url: /@]"), "v1", "v2"), 1,
                   {"base-path-changed"}));
  const Files listed = with("paths: {/a: {post: {$ref: ops/post.yaml}, parameters: [@]}}");
  const std::string firm = "$ref: 'shared.yaml#/Firm'";
  EXPECT_TRUE(ends(diff_folders(listed, "", firm), 1, {"was added, and is required"}));
  EXPECT_TRUE(
      ends(diff_folders(listed, "$ref: 'shared.yaml#/Loose'", firm), 1, {"is now required"}));
  EXPECT_TRUE(ends(diff_folders(with("paths: {'@': {post: {$ref: ops/post.yaml}, parameters: "
                                     "[$ref: x.yaml]}}"),
                                "/{x}/{y}", "/{y}/{x}"),
                   1, {"limit-changed"}));
}

TEST(SameFiles, TheSchemaOfAPathsParameterStillCounts) {
  const Files files{
      {"api.yaml", api("paths: {/a: {post: {$ref: ops/post.yaml}, parameters: [$ref: q.yaml]}}")},
      {"ops/post.yaml", kOk},
      {"q.yaml", "{in: query, name: q, schema: {$ref: text.yaml}}"},
      {"text.yaml", "maxLength: @"}};
  EXPECT_TRUE(ends(diff_folders(files, "9", "8"), 1, {"POST /a, request"}));
}

TEST(SameFiles, AnotherDialectGivesThemAnotherMeaning) {
  // Before 2019, what stands beside a `$ref` is ignored.
  Files files{{"api.yaml", api(kPaths, "@")},
              {"ops/post.yaml", "requestBody: " + body("{$ref: ../text.yaml, maxLength: 3}")},
              {"text.yaml", "type: string"}};
  EXPECT_TRUE(ends(diff_folders(files, "3.0.3", "3.1.0"), 1, {"limit-changed"}));
  files["api.yaml"] = api(kPaths + "@");
  EXPECT_TRUE(
      ends(diff_folders(files, "jsonSchemaDialect: 'http://json-schema.org/draft-07/schema#'", ""),
           1, {"limit-changed"}));
}

TEST(SameFiles, SubtypesCountWhereverTheyLie) {
  const auto with = [](const std::string& discriminator, const std::string& schemas) {
    return Files{{"api.yaml", api(kPaths + "components: {schemas: {" + schemas + "}}")},
                 {"ops/post.yaml", taking("../pet.yaml")},
                 {"pet.yaml", "discriminator: {propertyName: kind" + discriminator + "}"},
                 {"cat.yaml", "properties: {name: {maxLength: @}}"}};
  };
  const std::string cat = "properties: {name: {maxLength: @}}";
  for (const Files& files :
       {with("", "Cat: {allOf: [$ref: pet.yaml], " + cat + "}"),
        with(", mapping: {cat: Cat}", "Cat: {" + cat + "}"), with(", mapping: {cat: cat.yaml}", ""),
        with(", defaultMapping: cat.yaml", "")}) {
    EXPECT_TRUE(ends(diff_folders(files, "9", "8"), 1, {"POST /a, request"}))
        << files.at("pet.yaml");
  }
}

TEST(SameFiles, AnIdInAnotherFileMayRedirectTheirReferences) {
  // The second operation is proven the same before the first has loaded the file with the `$id`.
  const Files files{
      {"api.yaml", api("paths: {/a: {post: {" + taking("other.yaml") +
                       "}}, /b: {post: {$ref: ops/post.yaml}}}")},
      {"ops/post.yaml", taking("../text.yaml") + "\nresponses: {200: {description: ok}}"},
      {"text.yaml", "type: string"},
      {"other.yaml", "$defs: {text: {$id: text.yaml, maxLength: @}}"}};
  EXPECT_TRUE(ends(diff_folders(files, "9", "8"), 1, {"POST /b, request"}));
}

TEST(SameFiles, WhatTheirLinksLeadToIsAPartOfTheDescription) {
  const Files files{{"api.yaml", api(kPaths + "x-note: '@'")},
                    {"ops/post.yaml", "responses: {200: {links: {next: {$ref: ../next.yaml}}}}"},
                    {"next.yaml", "operationId: next"}};
  const Outcome outcome = diff_folders(files, "a", "b");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_FALSE(outcome.says("next.yaml")) << outcome;
}

TEST(SameFiles, AReferenceThatLeadsNowhereIsStillAnError) {
  Files files{{"api.yaml", api(kPaths + "x-note: '@'")},
              {"ops/post.yaml", taking("../text.yaml#/Absent")},
              {"text.yaml", "Text: {type: string}"}};
  EXPECT_TRUE(ends(diff_folders(files, "a", "b"), 2, {"leads nowhere"}));
  files["ops/post.yaml"] = taking("../text.yaml");
  files["text.yaml"] = "@";
  EXPECT_TRUE(ends(diff_folders(files, "maxLength: 3", ""), 2, {"leads nowhere"}));
}

}  // namespace
}  // namespace semproof::testing
