#include <gtest/gtest.h>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/causes/judge.h"
#include "validator/evaluate/evaluate.h"
#include "validator/schema/graph.h"

namespace semproof::testing {
namespace {

void expect_labels_hold(std::string_view corpus, std::size_t size) {
  const std::vector<Value> pairs = json_lines(corpus_path(corpus));
  ASSERT_EQ(pairs.size(), size);
  for (const Value& pair : pairs) {
    SCOPED_TRACE(pair["id"].as_string());
    schema::Graph old_graph({.lenient = true});
    schema::Graph new_graph({.lenient = true});
    const schema::Node* kept = &old_graph.root(pair["before"], "before.json");
    const schema::Node* other = &new_graph.root(pair["after"], "after.json");
    old_graph.verify(*kept);
    new_graph.verify(*other);
    const causes::Conclusion verdict = causes::Judge().judge(*kept, *other);
    for (const bool narrows : {true, false}) {
      const std::optional<bool> answer = narrows ? verdict.narrows : verdict.widens;
      const Value& label = pair[narrows ? "narrows" : "widens"];
      ASSERT_TRUE(answer.has_value());
      EXPECT_TRUE(label.is_null() || label.as_boolean() == *answer) << narrows;
      if (*answer) {
        const Value witness = (narrows ? verdict.narrow_witness : verdict.widen_witness).value();
        EXPECT_EQ(evaluate::validate(*kept, witness), evaluate::Validity::kValid);
        EXPECT_EQ(evaluate::validate(*other, witness), evaluate::Validity::kInvalid);
      }
      std::swap(kept, other);
    }
  }
}

TEST(SchemaPairs, ObjectStackReleasesAreAllDecidedAsLabelled) {
  SEMPROOF_NEEDS_CORPORA();
  expect_labels_hold("pairs/objectstack.jsonl", 438);
}

TEST(SchemaPairs, SchemaStoreRevisionsAreAllDecidedAsLabelled) {
  SEMPROOF_NEEDS_CORPORA();
  expect_labels_hold("pairs/schemastore.jsonl", 253);
}

TEST(SchemaPairs, ThePeersHardCasesAreAllDecidedAsLabelled) {
  SEMPROOF_NEEDS_CORPORA();
  expect_labels_hold("pairs/peers.jsonl", 777);
}

}  // namespace
}  // namespace semproof::testing
