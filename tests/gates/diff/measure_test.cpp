#include <gtest/gtest.h>

#include <map>
#include <set>

#include "gates/contracts/classifier.h"
#include "gates/contracts/measure.h"
#include "validator/base/sequence.h"

namespace semproof::contracts {
namespace {

using Files = std::map<std::string, std::string>;
using Names = std::vector<std::string>;

Measurement measured(const Files& before, const Files& after, const Options& options = {}) {
  sources::Sides sides({memory_tree(before, "old")}, {memory_tree(after, "new")});
  return measure(sides, {pair_by_path(*sides.before.tree, *sides.after.tree)}, options);
}

Names skipped(const Measurement& measurement) {
  Names found = mapped(measurement.skipped, [](const Skipped& each) { return each.file; });
  sort_distinct(found);
  return found;
}

/// The kind that discovery takes a file for, or "".
std::string_view contract_kind(const std::string& path, const std::string& text) {
  const FileTreePtr tree = memory_tree({{path, text}});
  const std::span<const Kind> all = kinds();
  const Kind* kind =
      first_of(all, [&](const Kind& each) { return is_contract_of_kind(tree, path, each.name); });
  return kind != nullptr ? kind->name : "";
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
  const std::vector<Unread> unread = measured(before, after).unread;
  return unread.empty() ? "no error" : InputError(unread[0].location, unread[0].cause).what();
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
    sources::Sides sides({memory_tree(before)}, {memory_tree(after)});
    Selection selection{{{"user.json", "user.json"}}};
    if (path == "anywhere.json") {
      selection.files.push_back({path, path});
    }
    const Measurement result = measure(sides, selection, {});
    EXPECT_EQ(names(result, Level::kMajor).back(), "user.json") << path;
  }
}

TEST(Measure, RefusesAReferenceToAnIdThatTwoSchemasClaim) {
  const Files files{{"a.json", R"({"$ref": "https://x.test/n"})"},
                    {"b.json", R"({"$id": "https://x.test/n", "type": "string"})"},
                    {"c.json", R"({"$id": "https://x.test/n", "type": "null"})"}};
  EXPECT_NE(refusal({}, files).find("has that $id too"), std::string::npos);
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
  const FileTreePtr old = memory_tree(before);
  const FileTreePtr now = memory_tree(after);
  sources::Sides sides({old}, {now},
                       std::make_unique<sources::Changes>(old, now, Names{"name.json"}, Names{}));
  const Measurement result = measure(sides, {pair_by_path(*old, *now)}, {});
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
  EXPECT_EQ(skipped(result), (Names{"README.md", "data.json", "deploy.yaml", "tsconfig.json"}));
}

TEST(Measure, BadInputOnEitherSideIsNamedUnlessItDidNotChange) {
  for (const std::string broken :
       {R"({"type": )", R"({"type": "strng"})", R"({"$ref": "#/no"})", R"({"$ref": "no.json"})",
        R"({"$ref": "#"})", R"({"type": "null", "type": "string"})"}) {
    const Files bad{{"a.json", broken}};
    const Files good{{"a.json", kText}};
    EXPECT_TRUE(refusal(good, bad).starts_with("new:a.json:1:")) << refusal(good, bad);
    EXPECT_TRUE(refusal(bad, good).starts_with("old:a.json:1:")) << refusal(bad, good);
    EXPECT_EQ(refusal(bad, bad), "no error");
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
  EXPECT_EQ(contract_kind("a.txt", kText), "");
  EXPECT_NE(contract_kind("package.json", R"({"type": "module"})"), "schema");
  EXPECT_EQ(contract_kind("a.json", R"({"items": [1, 2]})"), "");
  EXPECT_EQ(contract_kind("a.json", R"({"type": "Feature", "properties": {}, "geometry": null})"),
            "");
  EXPECT_EQ(contract_kind("tsconfig.json", R"({"$schema": "https://x.test/tsconfig", "a": 1})"),
            "");
}

}  // namespace
}  // namespace semproof::contracts
