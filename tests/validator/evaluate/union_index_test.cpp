#include "validator/evaluate/union_index.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "validator/document/reader.h"
#include "validator/schema/graph.h"

namespace semproof::evaluate {
namespace {

/// Tagged branches, then some that list several tags, share one, or list none.
Value wide_union(std::string_view keyword) {
  std::string text = fmt::format("{}:\n", keyword);
  for (std::size_t index = 0; index < UnionIndex::kWide; ++index) {
    text += fmt::format("- {{required: [k], properties: {{v: {{const: 1}}, k: {{const: {}}}}}}}\n",
                        index);
  }
  return parse_yaml(text +
                    "- {required: [k], properties: {k: {enum: [a, a, 3]}}}\n"
                    "- {required: [k], allOf: [properties: {k: {const: b}}]}\n"
                    "- {type: object, required: [other]}\n"
                    "- {required: [loose], properties: {k: {const: c}}}\n");
}

TEST(UnionIndex, GivesWhatTheEvaluatorGives) {
  const Value instances = parse_yaml(
      "[{k: 1}, {k: 1.0}, {k: 1, v: 2}, {k: 3}, {k: a}, {k: b}, {k: 999}, {k: 999, other: 1},"
      " {k: 1, other: 1}, {loose: 1}, {}, 7]");
  for (const char* keyword : {"oneOf", "anyOf"}) {
    const Value source = wide_union(keyword);
    schema::Graph graph;
    const schema::Node& root = graph.root(source, "");
    UnionIndex index;
    for (const Value& instance : instances.items()) {
      EXPECT_EQ(index.validate(root, instance), validate(root, instance))
          << keyword << " " << &instance - instances.items().data();
    }
  }
}

TEST(UnionIndex, SortsByTheMemberThatTellsMostApart) {
  const Value source = wide_union("oneOf");
  schema::Graph graph;
  const schema::Nodes branches = graph.root(source, "").keywords().one_of;
  EXPECT_EQ(UnionIndex().candidates(branches, parse_yaml("{v: 1, k: 3}")).size(), 3U);
}

}  // namespace
}  // namespace semproof::evaluate
