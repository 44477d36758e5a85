#include <gtest/gtest.h>

#include "gates/sources/external_refs.h"

namespace semproof::testing {
namespace {

TEST(OutwardReferences, AreSeenHoweverTheyAreSpelt) {
  for (const char* text :
       {R"({"$ref": "b.json"})", R"({"\u0024ref": "b"})", R"({"$r\u0065f": "b"})",
        R"({"$dynamicRef":"b#c"})", R"({"$ref": "{b}.json"})"}) {
    EXPECT_TRUE(sources::may_refer_to_other_files("a.json", text)) << text;
  }
  EXPECT_TRUE(sources::may_refer_to_other_files("a.yaml", "items:\n  $ref: b.yaml"));
  EXPECT_TRUE(sources::may_refer_to_other_files("a.yaml", "items:\n  $ref: # why\n    b.yaml"));
}

TEST(OutwardReferences, AreNotMentionsOrInnerOnes) {
  for (const char* text :
       {R"({"$ref": "#/a"})", R"({"title": "Use $ref here"})", R"({"properties": {"$ref": {}}})"}) {
    EXPECT_FALSE(sources::may_refer_to_other_files("a.json", text)) << text;
  }
}

}  // namespace
}  // namespace semproof::testing
