#include <gtest/gtest.h>

#include "tests/random/generator.h"
#include "tests/support/sandbox.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

Outcome cross_check(const Sandbox& box, std::string_view schema, std::string_view lines) {
  return box.run_semproof({"validate", "--cross-check", "--dialect=7", "--schema",
                           box.write("s.json", schema), box.write("d.jsonl", lines)});
}

TEST(CrossCheck, TheTwoEnginesAgreeOnRandomSchemas) {
  const Sandbox box;
  Generator generator(4, true);
  for (int round = 0; round < 150; ++round) {
    const std::string schema = to_json(generator.schema());
    // valijson takes "" for a number there.
    if (schema.find("multipleOf") != std::string::npos) {
      continue;
    }
    std::string lines;
    for (int turn = 0; turn < 30; ++turn) {
      lines += to_json(generator.document()) + "\n";
    }
    const Outcome outcome = cross_check(box, schema, lines);
    ASSERT_LE(outcome.status, 1) << schema << outcome;
    EXPECT_FALSE(outcome.says("engines-disagree")) << schema;
  }
}

TEST(CrossCheck, ADisagreementOrACrashIsOnlyAWarning) {
  const Sandbox box;
  EXPECT_TRUE(
      ends(cross_check(box, R"({"pattern": "^\\p{Lu}$"})", R"("É")"), 0, {"engines-disagree"}));
#if _GLIBCXX_RELEASE < 16  // Its std::regex, which valijson uses, overflows the stack on this.
  EXPECT_TRUE(ends(cross_check(box, R"({"pattern": "^(a|b)*$"})", quote(std::string(300000, 'a'))),
                   0, {"engines-disagree"}));
#endif
}

}  // namespace
}  // namespace semproof::testing
