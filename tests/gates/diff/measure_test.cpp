#include <gtest/gtest.h>

#include <map>
#include <set>

#include "gates/contracts/measurement.h"
#include "validator/base/error.h"

namespace semproof::contracts {
namespace {

using Files = std::map<std::string, std::string>;
using Names = std::vector<std::string>;

Selection everything(const Files& before, const Files& after) {
  Selection selection;
  for (const Files* files : {&before, &after}) {
    for (const auto& [path, text] : *files) {
      selection.paths.push_back(path);
    }
  }
  return selection;
}

Measurement measured(const Files& before, const Files& after, const Options& options = {}) {
  return measure(memory_tree(before, "old"), memory_tree(after, "new"), everything(before, after),
                 options);
}

Names names(const Measurement& measurement, Level at_least = Level::kNone) {
  Names found;
  for (const Subject& subject : measurement.subjects) {
    if (subject.change->level >= at_least) {
      found.push_back(subject.name);
    }
  }
  return found;
}

std::string refusal(const Files& before, const Files& after) {
  try {
    measured(before, after);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

const std::string kText = R"({"type": "string"})";
const std::string kShortText = R"({"type": "string", "maxLength": 3})";

TEST(Measure, AnAddedSchemaWidensAndARemovedOneBreaks) {
  const Measurement added = measured({{"a.json", kText}}, {{"a.json", kText}, {"b.json", kText}});
  EXPECT_EQ(added.change().widens, true);
  EXPECT_EQ(added.change().narrows, false);
  EXPECT_EQ(added.change().level, Level::kMinor);

  const Measurement removed = measured({{"a.json", kText}, {"b.json", kText}}, {{"a.json", kText}});
  EXPECT_EQ(removed.change().narrows, true);
  EXPECT_EQ(removed.change().breaking, true);
  EXPECT_EQ(names(removed, Level::kMajor), Names{"b.json"});
}

TEST(Measure, AMovedSchemaBreaksAndSaysWhereItWent) {
  const Measurement result = measured({{"a.json", kText}}, {{"v2/a.json", kText}});
  ASSERT_EQ(result.findings.size(), 2U);
  EXPECT_TRUE(result.findings[0].breaking);
  EXPECT_NE(result.findings[0].hint.find("v2/a.json"), std::string::npos);
}

TEST(Measure, ANewIdOrVersionStampIsNoChange) {
  const Measurement result =
      measured({{"a.json", R"({"$id": "https://x.test/1/a", "x-spec-version": "1", "type": "array",
                      "items": {"$ref": "#"}})"}},
               {{"a.json", R"({"$id": "https://x.test/2/a", "x-spec-version": "2", "type": "array",
                      "items": {"$ref": "#"}})"}});
  EXPECT_EQ(result.change().level, Level::kNone);
  EXPECT_TRUE(result.findings.empty());
}

TEST(Measure, AnUntouchedFileChangesWithWhatItRefersTo) {
  const std::string list = R"({"type": "array", "items": {"$ref": "../shared/name.yaml"}})";
  const Measurement result =
      measured({{"api/list.json", list}, {"shared/name.yaml", "type: string"}},
               {{"api/list.json", list}, {"shared/name.yaml", "type: string\nmaxLength: 3"}});
  EXPECT_EQ(names(result, Level::kMajor), (Names{"api/list.json", "shared/name.yaml"}));
  EXPECT_EQ(result.findings.front().location.file, "shared/name.yaml");
  EXPECT_EQ(result.findings.front().subject, "api/list.json");
}

TEST(Measure, FollowsAReferenceByIdInsideAndOutsideTheSelection) {
  const std::string user = R"({"$ref": "https://x.test/types/name"})";
  for (const std::string path : {"anywhere.json", "types/name.json"}) {
    const Files before{{"user.json", user},
                       {path, R"({"$id": "https://x.test/types/name", "type": "string"})"}};
    const Files after{{"user.json", user},
                      {path, R"({"$id": "https://x.test/types/name", "type": "null"})"}};
    const Selection selection =
        path == "anywhere.json" ? everything(before, after) : Selection{{"user.json"}};
    const Measurement result = measure(memory_tree(before), memory_tree(after), selection, {});
    EXPECT_EQ(names(result, Level::kMajor).back(), "user.json") << path;
  }
}

TEST(Measure, RefusesAReferenceToAnIdThatTwoSchemasClaim) {
  const Files files{{"a.json", R"({"$ref": "https://x.test/n"})"},
                    {"b.json", R"({"$id": "https://x.test/n", "type": "string"})"},
                    {"c.json", R"({"$id": "https://x.test/n", "type": "null"})"}};
  EXPECT_NE(refusal(files, files).find("has that $id too"), std::string::npos);
}

TEST(Measure, WarnsOfARemoteDocumentEvenWhenNothingChanged) {
  const Files files{{"a.json", R"({"$ref": "https://x.test/elsewhere.json"})"}};
  const Measurement result = measured(files, files);
  EXPECT_EQ(result.change().level, Level::kNone);
  ASSERT_EQ(result.findings.size(), 1U);
  EXPECT_EQ(result.findings[0].rule->id, "contract-warning");
}

TEST(Measure, KnownChangesLimitTheWorkToThemAndTheirReferrers) {
  const std::string list = R"({"type": "array", "items": {"$ref": "name.json"}})";
  const Files before{{"list.json", list}, {"name.json", kText}, {"other.json", kText}};
  const Files after{{"list.json", list}, {"name.json", kShortText}, {"other.json", kText}};
  Selection selection = everything(before, after);
  selection.changed = Names{"name.json"};
  const Measurement result = measure(memory_tree(before), memory_tree(after), selection, {});
  EXPECT_EQ(names(result), (Names{"list.json", "name.json"}));
  EXPECT_EQ(names(result, Level::kMajor), names(result));
}

TEST(Bundle, EachEntryIsASubject) {
  const Measurement result = measured(
      {{"all.json", R"({"$defs": {"a/b": {"type": "string"}, "Same": true, "Gone": {}}})"}},
      {{"all.json", R"({"$defs": {"a/b": {"type": "null"}, "Same": true, "New": {}}})"}});
  EXPECT_EQ(names(result), (Names{"all.json#/$defs/a~1b", "all.json#/$defs/Same",
                                  "all.json#/$defs/New", "all.json#/$defs/Gone"}));
  EXPECT_EQ(names(result, Level::kMajor), (Names{"all.json#/$defs/a~1b", "all.json#/$defs/Gone"}));
  EXPECT_EQ(result.subjects.front().file, "all.json");
}

TEST(Bundle, AnEntryChangesWithTheEntryThatItRefersTo) {
  const Measurement result =
      measured({{"all.json", R"({"$defs": {"A": {"$ref": "#/$defs/B"}, "B": {"maximum": 9}}})"}},
               {{"all.json", R"({"$defs": {"A": {"$ref": "#/$defs/B"}, "B": {"maximum": 5}}})"}});
  EXPECT_EQ(names(result, Level::kMajor), (Names{"all.json#/$defs/A", "all.json#/$defs/B"}));
}

TEST(Bundle, EntriesSurviveTheMoveFromDefinitionsToDefs) {
  const Measurement result =
      measured({{"all.json", R"({"$schema": "http://json-schema.org/draft-07/schema#",
                                 "definitions": {"A": {"type": "string"}}})"}},
               {{"all.json", R"({"$schema": "https://json-schema.org/draft/2020-12/schema",
                                 "$defs": {"A": {"type": "string"}}})"}});
  EXPECT_EQ(names(result), Names{"all.json#/$defs/A"});
  EXPECT_LE(result.change().level, Level::kPatch);
}

TEST(Bundle, ARootThatGainsAMeaningIsJudgedBesideTheEntries) {
  const Measurement result =
      measured({{"all.json", R"({"$defs": {"A": {"type": "string"}}})"}},
               {{"all.json", R"({"type": "object", "$defs": {"A": {"type": "null"}}})"}});
  EXPECT_EQ(names(result, Level::kMajor), (Names{"all.json", "all.json#/$defs/A"}));
}

TEST(Bundle, ItsOwnDescriptionIsCosmeticUnlessOnlyTheVersionMoved) {
  const auto bundle = [](const std::string& text) {
    return Files{{"all.json", R"({"$defs": {"A": {}}, "description": ")" + text + "\"}"}};
  };
  EXPECT_EQ(measured(bundle("Types 1.9"), bundle("Types 1.10")).change().level, Level::kNone);
  EXPECT_EQ(measured(bundle("Types"), bundle("All types")).change().level, Level::kPatch);
}

TEST(Bundle, UnusedDefinitionsUnderAnOrdinaryRootAreNoted) {
  const Measurement result =
      measured({{"a.json", R"({"type": "object", "$defs": {"A": {"type": "string"}}})"}},
               {{"a.json", R"({"type": "object", "$defs": {"A": {"type": "null"}}})"}});
  EXPECT_EQ(names(result), Names{"a.json"});
  ASSERT_EQ(result.notes.size(), 1U);
  EXPECT_NE(result.notes[0].find("`A`"), std::string::npos);
}

TEST(Measure, SkipsWhatIsNoContract) {
  const Files files{{"README.md", "# Hello"},
                    {"a.json", kText},
                    {"data.json", R"({"$schema": "./a.json", "name": "x", "type": "string"})"},
                    {"deploy.yaml", "kind: A\n---\nkind: B\n"},
                    {"tsconfig.json", "{\n// strict\n\"compilerOptions\": {},\n}"}};
  const Measurement result = measured(files, files);
  EXPECT_EQ(names(result), Names{"a.json"});
  EXPECT_EQ(result.skipped, (Names{"README.md", "data.json", "deploy.yaml", "tsconfig.json"}));
}

TEST(Measure, BadInputIsRefusedOnEitherSideEvenIfItDidNotChange) {
  for (const std::string broken :
       {R"({"type": )", R"({"type": "strng"})", R"({"$ref": "#/no"})", R"({"$ref": "no.json"})",
        R"({"$ref": "#"})", R"({"type": "null", "type": "string"})"}) {
    const Files bad{{"a.json", broken}};
    const Files good{{"a.json", kText}};
    EXPECT_TRUE(refusal(good, bad).starts_with("new:a.json:1:")) << refusal(good, bad);
    EXPECT_TRUE(refusal(bad, good).starts_with("old:a.json:1:")) << refusal(bad, good);
    EXPECT_TRUE(refusal(bad, bad).starts_with("new:a.json:1:")) << refusal(bad, bad);
    EXPECT_TRUE(refusal({}, bad).starts_with("new:a.json:1:")) << refusal({}, bad);
  }
}

TEST(Measure, ASchemaThatStopsBeingOneIsRefused) {
  EXPECT_NE(refusal({{"a.json", kText}}, {{"a.json", "[]"}}).find("the old side is a JSON Schema"),
            std::string::npos);
}

TEST(Measure, AForcedKindReadsWhatDetectionWouldSkip) {
  const Files before{{"a.json", R"({"title": "A"})"}};
  const Files after{{"a.json", R"({"title": "B"})"}};
  EXPECT_TRUE(measured(before, after).subjects.empty());
  EXPECT_EQ(measured(before, after, {.kind = "schema"}).change().level, Level::kPatch);
  EXPECT_THROW(measured(before, after, {.kind = "shema"}), InputError);
}

TEST(ContractKind, TellsSchemasFromData) {
  EXPECT_EQ(contract_kind("a.json", kText), "schema");
  EXPECT_EQ(contract_kind("a.yaml", "properties:\n  a: {type: string}"), "schema");
  EXPECT_EQ(contract_kind("a.schema.json", "{}"), "schema");
  EXPECT_EQ(contract_kind("a.json", R"({"$schema": "http://json-schema.org/draft-07/schema#", )"),
            "schema");
  EXPECT_EQ(contract_kind("a.txt", kText), std::nullopt);
  EXPECT_NE(contract_kind("package.json", R"({"type": "module"})"), "schema");
  EXPECT_EQ(contract_kind("a.json", R"({"items": [1, 2]})"), std::nullopt);
  EXPECT_EQ(contract_kind("a.json", R"({"type": "Feature", "properties": {}, "geometry": null})"),
            std::nullopt);
  EXPECT_EQ(contract_kind("tsconfig.json", R"({"$schema": "https://x.test/tsconfig", "a": 1})"),
            std::nullopt);
}

}  // namespace
}  // namespace semproof::contracts
