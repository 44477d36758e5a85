#include <gtest/gtest.h>

#include "tests/random/generator.h"
#include "tests/support/sandbox.h"
#include "validator/causes/judge.h"
#include "validator/document/writer.h"
#include "validator/evaluate/evaluate.h"
#include "validator/schema/graph.h"

namespace semproof::testing {
namespace {

bool accepts(const schema::Node& schema, const Value& document) {
  return evaluate::validate(schema, document) == evaluate::Validity::kValid;
}

void expect_laws(const Value& before, const Value& after, Generator& generator) {
  schema::Graph graph;
  // A graph knows a document by its address, so only a copy gives a second schema.
  const Value twin = before;  // NOLINT(performance-unnecessary-copy-initialization)
  const schema::Node& old = graph.root(before, "before.json");
  const schema::Node& now = graph.root(after, "after.json");
  const schema::Node& same = graph.root(twin, "twin.json");
  for (const schema::Node* node : {&old, &now, &same}) {
    graph.verify(*node);
  }
  EXPECT_TRUE(causes::Judge().judge(old, same).findings.empty());
  const causes::Conclusion forward = causes::Judge().judge(old, now, {.strict = true});
  const causes::Conclusion backward = causes::Judge().judge(now, old, {.role = Role::kOutput});
  ASSERT_TRUE(forward.narrows.has_value() && forward.widens.has_value());
  EXPECT_EQ(forward.narrows, backward.widens);
  EXPECT_EQ(forward.widens, backward.narrows);
  if (*forward.narrows) {
    EXPECT_TRUE(accepts(old, *forward.narrow_witness) && !accepts(now, *forward.narrow_witness));
    EXPECT_EQ(forward.breaking, true);
  }
  for (int turn = 0; turn < 200; ++turn) {
    const Value document = generator.document();
    const bool was = accepts(old, document);
    const bool is = accepts(now, document);
    ASSERT_TRUE(was == is || *(was ? forward.narrows : forward.widens)) << to_json(document);
  }
}

TEST(Laws, TheComparerNeverContradictsTheValidator) {
  Generator generator(2020);
  for (int round = 0; round < 4000 && !HasFailure(); ++round) {
    const Value before = generator.schema();
    const Value after = round % 4 == 0 ? generator.schema() : generator.mutate(before);
    SCOPED_TRACE(to_json(before) + " against " + to_json(after));
    expect_laws(before, after, generator);
  }
}

}  // namespace
}  // namespace semproof::testing
