// Unions, shared components and witnesses, as the clients of an API see them.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/gates/openapi/descriptions.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

const std::string kPets = "{oneOf: [" + named("Cat") + "," + named("Dog") + "]}";
const std::string kCat =
    "Cat: {type: object, required: [kind], properties: {name: {type: string}}}";

TEST(Unions, ABranchThatAClientChoseIsHeldToItself) {
  const std::string dog =
      kCat + ", Dog: {type: object, required: [kind], properties: {name: {type: @}}}";
  EXPECT_EQ(verdict({takes(kPets, dog), "string", "boolean"}),
            "1 type-changed /components/schemas/Dog/properties/name/type");
  EXPECT_EQ(diff({takes(replace_all(kPets, "oneOf", "anyOf"), dog), "string", "boolean"}).status,
            1);
  const std::string mapped =
      replace_all(kPets, "]}", "], discriminator: {propertyName: kind, mapping: {dog: Dog}}}");
  EXPECT_TRUE(ends(diff({takes(mapped, dog), "string", "boolean"}), 1, {R"("kind":"dog")"}));
  // Nobody picks one of these conditions.
  EXPECT_EQ(
      diff({takes("{anyOf: [{type: string}, {type: string, maxLength: @}]}"), "9", "5"}).status, 0);
}

TEST(Unions, ABranchMayBeSplitInTwo) {
  const auto sized = [](const std::string& limit) {
    return "{type: object, required: [n], properties: {n: {type: integer" + limit + "}}}";
  };
  EXPECT_EQ(diff({takes("{oneOf: [{type: string}, @]}"), sized(""),
                  sized(", maximum: 0") + "," + sized(", minimum: 1")})
                .status,
            0);
}

TEST(Unions, ADiscriminatorIsSentEvenIfItIsReadOnly) {
  EXPECT_EQ(verdict({takes("{oneOf: [" + named("A") + "], discriminator: {propertyName: t}}",
                           "A: {required: [t], properties: {t: {readOnly: true, enum: [@]}}}"),
                     "a, b", "a"}),
            "1 value-refused /components/schemas/A/properties/t/enum");
}

TEST(Unions, AnOverlapHasItsOwnRuleUnlessADiscriminatorSettlesIt) {
  const std::string pets = "{oneOf: [" + named("Cat") + "@]";
  const std::string schemas = kCat + ", Dog: {type: object, required: [bark]}";
  EXPECT_EQ(verdict({takes(pets + "}", schemas), "", "," + named("Dog")}),
            "1 union-ambiguous " + kRequest + "/oneOf");
  EXPECT_EQ(diff({takes(pets + ", discriminator: {propertyName: kind}}", schemas), "",
                  "," + named("Dog")})
                .status,
            0);
}

TEST(Unions, AnOptionalPropertyOnABranchIsMinorHoweverManyThereAre) {
  for (const int count : {4, 80}) {
    for (const int step : {1, count}) {
      std::string branches;
      for (int index = 0; index < count; ++index) {
        branches += fmt::format(
            "{{type: object, required: [p{0}], properties: {{p{0}: {{type: string}}{1}}}}},", index,
            index % step == 0 ? "@" : "");
      }
      for (const std::string& text :
           {takes("{oneOf: [" + branches + "]}"), returns("{oneOf: [" + branches + "]}"),
            "oneOf: [" + branches + "]"}) {
        EXPECT_TRUE(ends(diff({text, "", ", trace: {type: string}"}), 0, {"level minor"}))
            << count << " " << step;
      }
    }
  }
}

TEST(TolerantClients, PutUpWithNewValuesAndBranchesAndNothingElse) {
  const Change value{returns("{enum: [a@]}"), "", ", b"};
  const Change branch{returns("{oneOf: [{type: string}, " + named("Cat") + "@]}", kCat), "",
                      ", {type: object, required: [id], properties: {id: {}}}"};
  const Change subtype{
      returns(named("Pet"), "Pet: {type: object, discriminator: {propertyName: t}}@"), "",
      ", Cat: {allOf: [" + named("Pet") + "]}"};
  const Sandbox box;
  const std::string config = box.write("s.yaml", "version: 1\nopenapi: {tolerant-clients: true}");
  for (const Change& change : {value, branch, subtype}) {
    EXPECT_TRUE(ends(diff(change), 1, {"openapi.tolerant-clients"}));
    EXPECT_TRUE(ends(diff(change, {"--config", config}), 0, {"level minor"}));
  }
  for (const Change& change :
       {Change{returns("{properties: {@}}"), "a: {enum: [a]}, b: {not: {minimum: 1}}",
               "a: {enum: [a, b]}, b: {not: {minimum: 2}}"},
        Change{returns("{type: string@}"), ", enum: [a]", ""},
        Change{returns("{oneOf: [{type: 'null'}, {type: @}]}"), "string", "integer"},
        Change{returns("{enum: [a, @]}"), "done", "DONE"},
        Change{returns("{oneOf: [" + named("Cat") +
                           "], discriminator: {propertyName: kind, mapping: {@: Cat}}}",
                       kCat),
               "cat", "CAT"},
        Change{takes("{enum: [a@]}"), ", b", ""}}) {
    EXPECT_EQ(diff(change, {"--tolerant-clients"}).status, 1) << change.text;
  }
}

std::string in_30(const std::string& text) { return replace_all(text, "3.2.0", "3.0.3"); }

TEST(Nullable, CountsInAComponentAndAsAPartOfAllOf) {
  for (const std::string& schema : {"{allOf: [" + named("Cat") + "], nullable: @}",
                                    "{allOf: [" + named("Cat") + ", {nullable: @}]}",
                                    "{oneOf: [" + named("Cat") + ", {type: string}], nullable: @}",
                                    std::string("{type: string, enum: [a], nullable: @}")}) {
    const std::string schemas = kCat + ", Own: " + schema;
    for (const std::string& use : {named("Own"), "{allOf: [" + named("Own") + "]}"}) {
      EXPECT_TRUE(
          ends(diff({in_30(returns(use, schemas)), "false", "true"}), 1, {"is now nullable"}))
          << schema;
      EXPECT_EQ(diff({in_30(takes(use, schemas)), "true", "false"}).status, 1) << schema;
      EXPECT_EQ(diff({in_30(takes(use, schemas)), "false", "true"}).status, 0) << schema;
    }
  }
}

TEST(Nullable, MayBeSpeltAnotherWayAndHidesNothingElse) {
  const std::string said = "{nullable: true, allOf: [" + named("N") + "]}";
  const std::string plain = "{nullable: true, type: integer}";
  for (const auto& message : {takes, returns}) {
    const auto text = [&](const std::string& component) {
      return in_30(message("{properties: {a: @}}", "N: " + component));
    };
    EXPECT_TRUE(ends(diff({text("{type: integer}"), said, plain}), 0, {"level patch"}));
    EXPECT_TRUE(ends(diff({text("{type: integer}"), plain, said}), 0, {"level patch"}));
  }
  const std::string twice = "{properties: {a: " + named("Own") + ", b: " + named("Own") + "}}";
  EXPECT_EQ(diff({in_30(returns(twice, "Own: @, N: {type: integer}")), said, plain}).status, 0);
  const std::string odd = "N: {type: integer, not: {multipleOf: 2}}";
  EXPECT_EQ(diff({in_30(takes("@", odd)), plain, said}).status, 1);
  EXPECT_EQ(diff({in_30(returns("@", odd)), said, plain}).status, 1);
}

TEST(Witnesses, ShowTheValueThatMattersAndAResponseReturnsIt) {
  std::string schema = "{enum: [kept@]}";
  for (int level = 0; level < 12; ++level) {
    schema = "{required: [an_unrelated_field], properties: {a_rather_long_name: " + schema + "}}";
    if (level % 4 == 3) {
      const Outcome outcome = diff({returns(schema), "", ", fresh"});
      EXPECT_TRUE(ends(outcome, 1, {R"(now returns "fresh")"}));
      EXPECT_TRUE(contains(outcome.out.substr(outcome.out.find("witness:")), "\"fresh\""))
          << outcome;
    }
  }
  EXPECT_TRUE(ends(diff({takes("{maxLength: @}"), "600", "500"}), 1, {"(501 characters)"}));
  EXPECT_TRUE(ends(diff({returns("{prefixItems: [{minLength: 200, type: string}, {enum: [1@]}]}"),
                         "", ", 7777"}),
                   1, {"[…,7777]"}));
}

/// A ring of components, each of which also refers to one far away.
std::string web(int count, const std::string& third) {
  std::string paths;
  std::string schemas;
  for (int index = 0; index < count; ++index) {
    const std::string own = named(fmt::format("d{}", index));
    paths += fmt::format("/r{}: {{post: {{requestBody: {}, responses: {{200: {}}}}}}},", index,
                         body(own), body(own));
    schemas += fmt::format("d{}: {{type: object, properties: {{a: {}, b: {}, s{}: {{}}{}}}}},",
                           index, named(fmt::format("d{}", (index + 1) % count)),
                           named(fmt::format("d{}", (index * 7 + 3) % count)), index,
                           index == 3 ? third : "");
  }
  return api("paths: {" + paths + "}\ncomponents: {schemas: {" + schemas + "}}");
}

TEST(LinkedComponents, EveryOperationThatReachesAChangeIsTold) {
  const Outcome broken = diff({web(700, ", z: {maxLength: @}"), "9", "8"}, {"--format=json"});
  const Value report = broken.json();
  EXPECT_EQ(broken.rules(), std::vector<std::string>(2, "limit-changed"));
  EXPECT_TRUE(all_of(report["subjects"].items(),
                     [](const Value& subject) { return subject["breaking"].as_boolean(); }));
  EXPECT_LT(to_json(broken.finding("limit-changed")["witness"]).size(), 500U);
  const Outcome widened = diff({web(700, "@"), "", ", z: {type: string}"}, {"--format=json"});
  EXPECT_EQ(widened.status, 0);
  EXPECT_EQ(widened.rules(), std::vector<std::string>(2, "property-added"));
}

TEST(LinkedComponents, ABreakBesideANewNameIsFoundFromEveryOperation) {
  const Value report = diff({web(60, "@"), ", y: {if: {minimum: 1}, then: false}",
                             ", y: {if: {minimum: 0}, then: false}, z: {type: string}"},
                            {"--format=json"})
                           .json();
  EXPECT_TRUE(all_of(report["subjects"].items(),
                     [](const Value& subject) { return subject["breaking"].as_boolean(); }));
}

TEST(Discriminators, TheFilesOfAMappingArePartOfTheContract) {
  const Sandbox box;
  box.write("semproof.yaml", "version: 1\npreset: service\ncontracts: [{path: api.yaml}]");
  box.write(
      "api.yaml",
      takes("{type: object, discriminator: {propertyName: t, mapping: {cat: pets/cat.yaml}}}"));
  box.write("pets/cat.yaml", "properties: {lives: {$ref: lives.yaml}}");
  box.write("pets/lives.yaml", "maximum: 9");
  box.fork();
  box.write("pets/lives.yaml", "maximum: 7");
  EXPECT_TRUE(ends(box.run_semproof({"check"}), 1, {"pets/lives.yaml", "the subtype `cat`"}));
}

TEST(Discriminators, SubtypesAreComparedHoweverTheirBaseIsReached) {
  const std::string pet = named("Pet");
  const std::string base = "Pet: {type: object, discriminator: {propertyName: t}}, ";
  const std::string schemas = base + "Cat: {type: object, allOf: [" + pet +
                              "]}, Dog: {type: object, allOf: [" + pet + "]}, Pup: {allOf: [" +
                              named("Dog") + ", {properties: {a: {type: @}}}]}";
  for (const std::string& use :
       {"{type: object, allOf: [" + pet + "]}", "{patternProperties: {a: " + pet + "}}",
        "{if: {required: [t]}, then: " + pet + "}", named("Dog")}) {
    EXPECT_TRUE(ends(diff({takes(use, schemas), "string", "integer"}), 1, {"subtype `Pup`"}))
        << use;
  }
  EXPECT_EQ(diff({takes(named("Cat"), schemas), "string", "integer"}).status, 0);
  EXPECT_TRUE(ends(
      diff({"@", takes(pet, replace_all(schemas, "@", "string")),
            takes("{anyOf: [" + pet + ", {type: 'null'}]}", replace_all(schemas, "@", "integer"))}),
      1, {"subtype `Pup`"}));
  EXPECT_EQ(diff({returns(pet, base + "@: {allOf: [" + pet + "]}"), "Dog", "Hound"},
                 {"--tolerant-clients"})
                .status,
            1);
}

TEST(BareSchemas, WhatOthersEnforceIsNotCosmetic) {
  EXPECT_EQ(verdict({"{type: object, properties: {}@}", "",
                     ", x-kubernetes-validations: [{rule: self.a > 3}]"}),
            "3 keyword-unread /x-kubernetes-validations");
  EXPECT_EQ(
      verdict({"{type: object, properties: {}@}", "", ", x-order: 1, markdownDescription: a"}),
      "0");
  EXPECT_EQ(verdict({"{$defs: {a: {type: string}}@}", "", ", x-invariants: [{rule: self.a == 1}]"}),
            "1 invariant-changed /x-invariants");
}

TEST(BareSchemas, AnEntryOfASharedFileMayBeNamedByAnAnchor) {
  const Sandbox box;
  for (const std::string side : {"old", "new"}) {
    box.write(side + "/common.json", R"({"$defs": {"a": {"$anchor": "n", "maximum": )" +
                                         std::string(side == "old" ? "2" : "1") + "}}}");
    box.write(side + "/user.json",
              R"({"type": "object", "properties": {"x": {"$ref": "common.json#n"}}})");
  }
  EXPECT_TRUE(
      ends(box.run_semproof({"diff", "old/user.json", "new/user.json"}), 1, {"limit-changed"}));
}

}  // namespace
}  // namespace semproof::testing
