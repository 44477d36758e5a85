#include <gtest/gtest.h>

#include "tests/support/sandbox.h"

namespace semproof::testing {
namespace {

TEST(DocsDrift, ListsThePagesThatNameWhatChanged) {
  const Sandbox box;
  box.write("codes.json", R"({"codes": ["CARD_EXPIRED", "CARD_STOLEN"]})");
  box.write("src/pay.ts", "export function chargeCard() {\n  return 1;\n}\n");
  box.write("docs/pay.mdx", "# Paying\n\nCall `chargeCard`.\n\nIt may throw CARD_EXPIRED.\n");
  box.write("docs/theft.md", "CARD_STOLEN is final.\n");
  const std::string head = box.commit();
  box.git({"checkout", "--quiet", "-b", "change"});
  box.write("codes.json", R"({"codes": ["CARD_STOLEN"]})");
  box.write("src/pay.ts", "export function chargeCard() {\n  return 2;\n}\n");
  const Outcome outcome = box.run_semproof({"docs-drift"});
  EXPECT_TRUE(ends(outcome, 0, {"pay.mdx:3", "chargeCard", "pay.mdx:5", head.substr(0, 7)}));
  EXPECT_FALSE(outcome.says("theft.md"));
}

TEST(DocsDrift, AnExampleWithARetiredKeyFails) {
  const Sandbox box;
  box.write("s.json", R"({"properties": {"ttl": {"type": "number"}}})");
  box.write("page.md", "Example:\n\n```yaml schema=s.json\nname: a\nttl: 5\n```\n");
  box.fork();
  EXPECT_TRUE(ends(box.run_semproof({"docs-drift"}), 0));
  box.write("s.json", R"({"properties": {"ttl": {"not": {}}}})");
  EXPECT_TRUE(ends(box.run_semproof({"docs-drift"}), 1, {"page.md:5"}));
}

}  // namespace
}  // namespace semproof::testing
