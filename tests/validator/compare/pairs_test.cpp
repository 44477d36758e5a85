#include <gtest/gtest.h>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/compare/session.h"
#include "validator/document/writer.h"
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
    compare::Session session;
    for (const char* direction : {"narrows", "widens"}) {
      const compare::Answer answer =
          session.solve(session.minus(session.of(*kept), session.of(*other)), kept);
      EXPECT_FALSE(answer.undecided()) << direction << ": " << answer.reason;
      if (!pair[direction].is_null()) {
        EXPECT_EQ(answer.found(), pair[direction].as_boolean())
            << direction << " " << to_json(answer.witness);
      }
      if (answer.found()) {
        EXPECT_EQ(evaluate::validate(*kept, answer.witness), evaluate::Validity::kValid);
        EXPECT_EQ(evaluate::validate(*other, answer.witness), evaluate::Validity::kInvalid);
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
