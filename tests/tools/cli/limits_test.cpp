#include <gtest/gtest.h>

#include <fmt/core.h>

#include "tests/support/loopback.h"
#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

// Each limit of docs/limits.md, just past its value.

constexpr std::size_t kMebibyte = std::size_t{1} << 20U;

std::string times(std::size_t count, std::string_view text) {
  std::string result;
  for (; count > 0; --count) {
    result += text;
  }
  return result;
}

std::string nested(std::size_t depth, std::string_view open, std::string_view inner,
                   std::string_view close) {
  return times(depth, open).append(inner) + times(depth, close);
}

/// A schema whose root reaches `last` through so many references.
std::string chain(int length, std::string_view pattern, std::string_view last) {
  std::string text = R"({"$ref": "#/$defs/0", "$defs": {)";
  for (int index = 0; index < length; ++index) {
    text += fmt::format(
        "\"{}\": {},", index,
        fmt::format(fmt::runtime(pattern), fmt::format(R"({{"$ref": "#/$defs/{}"}})", index + 1)));
  }
  return text + fmt::format("\"{}\": {}}}}}", length, last);
}

class Limits : public ::testing::Test {
 protected:
  Outcome validate(const std::string& name, std::string_view text,
                   std::string_view schema = "{}") const {
    return box.run_semproof({"validate", "-s", box.write("s.json", schema), box.write(name, text)});
  }
  Outcome with_pattern(const std::string& pattern, const std::string& text = "a") const {
    return validate("a.json", quote(text), R"({"pattern": )" + quote(pattern) + "}");
  }
  Outcome with_rule(const std::string& rule) const {
    return validate("a.json", "1", R"({"x-invariants": [{"rule": )" + quote(rule) + "}]}");
  }
  Outcome diff(std::string_view before, std::string_view after) const {
    return box.run_semproof(
        {"diff", "--kind=schema", box.write("a.json", before), box.write("b.json", after)});
  }
  /// Runs a shell command in which "$0" is semproof.
  Outcome shell(const std::string& line) const {
    return box.run({"sh", "-c", line, build_path("bin/semproof")});
  }

  Sandbox box;
};

TEST_F(Limits, Nesting) {
  EXPECT_TRUE(ends(validate("a.json", nested(1000, "[", "", "]")), 0));
  for (const char* name : {"a.json", "a.yaml"}) {
    EXPECT_TRUE(ends(validate(name, nested(1001, "[", "", "]")), 2, {"1000"}));
  }
  EXPECT_TRUE(ends(validate("a.toml", "a = " + nested(257, "[", "", "]")), 2, {"256"}));
}

TEST_F(Limits, Sizes) {
  box.write("s.json", "{}");
  EXPECT_TRUE(ends(shell("truncate -s 536870913 a.json && \"$0\" validate -s s.json a.json"), 2,
                   {"512 MiB"}));
  EXPECT_TRUE(ends(validate("a.jsonl", std::string((64 * kMebibyte) + 1, '1') + "\n1\n"), 1,
                   {"64 MiB", "1 of 2"}));
  EXPECT_TRUE(ends(
      box.run_semproof({"changeset", "lint", box.write("a.md", std::string(kMebibyte + 1, 'a'))}),
      1, {"1048576"}));
}

TEST_F(Limits, Aliases) {
  EXPECT_TRUE(
      ends(validate("a.yaml", "a: &a [" + times(999, "0,") + "]\nb: [" + times(1001, "*a,") + "]"),
           2, {"alias"}));
  EXPECT_TRUE(ends(validate("a.yaml", "a: &a " + std::string(kMebibyte, 'x') + "\nb: [" +
                                          times(65, "*a,") + "]"),
                   2, {"alias"}));
}

TEST_F(Limits, Numbers) {
  EXPECT_TRUE(ends(validate("a.json", "1e999999999"), 0));
  EXPECT_TRUE(ends(validate("a.json", "1e1000000000"), 2, {"exponent"}));
  EXPECT_TRUE(ends(validate("a.yaml", "0x" + std::string(1001, 'f')), 2, {"1000"}));
}

TEST_F(Limits, ArchivesInMemory) {
  box.write("p/a.json", "");
  shell("yes p/a.json | head -200001 | tar cf many.tar --hard-dereference -T -");
  EXPECT_TRUE(ends(box.run_semproof({"diff", "many.tar", "many.tar"}), 2, {"entries"}));
  shell("truncate -s 1073741825 p/a.json && tar c p/a.json | head -c 20480 > large.tar");
  EXPECT_TRUE(ends(box.run_semproof({"diff", "large.tar", "large.tar"}), 2, {"1024 MiB"}));
}

TEST_F(Limits, Patterns) {
  EXPECT_TRUE(ends(with_pattern(nested(200, "(", "a", ")")), 0));
  EXPECT_TRUE(ends(with_pattern(nested(201, "(", "a", ")")), 3));
  EXPECT_TRUE(ends(with_pattern(std::string(100'001, 'a')), 3));
  EXPECT_TRUE(ends(with_pattern("^(a+)+\\1$", std::string(60, 'a') + "b"), 3));
}

TEST_F(Limits, Rules) {
  EXPECT_TRUE(ends(with_rule("true" + std::string(9996, ' ')), 0));
  EXPECT_TRUE(ends(with_rule("true" + std::string(9997, ' ')), 2));
  EXPECT_TRUE(ends(with_rule(nested(101, "(", "true", ")")), 2, {"100"}));
  EXPECT_TRUE(
      ends(with_rule(nested(7, "[0,1,2,3,4,5,6,7,8,9].all(x, ", "true", ")")), 3, {"steps"}));
}

TEST_F(Limits, Globs) {
  box.write("a", "");
  box.fork();
  EXPECT_TRUE(ends(box.run_semproof({"fence", "--within", std::string(4097, 'a')}), 2, {"longer"}));
  EXPECT_TRUE(
      ends(box.run_semproof({"fence", "--within", "{" + times(1000, "a,") + "b}"}), 2, {"1000"}));
}

TEST_F(Limits, SourceConstants) {
  box.write("a.ts", "const A = " + nested(101, "[", "", "]"));
  EXPECT_TRUE(ends(box.run_semproof({"ledger", "check", "a.ts#A"}), 2, {"nest"}));
}

TEST_F(Limits, Evaluation) {
  EXPECT_TRUE(ends(validate("a.json", "1", chain(3001, R"({{"anyOf": [false, {}]}})", "true")), 3));
  EXPECT_TRUE(
      ends(validate("a.jsonl", times(1001, "1\n"), "false"), 1, {"1001 of 1001", "first 1000"}));
}

TEST_F(Limits, Witnesses) {
  EXPECT_TRUE(ends(diff(R"({"type": "array", "minItems": 1000001})", "false"), 3));
  EXPECT_TRUE(
      ends(diff(chain(501, R"({{"type": "array", "minItems": 1, "items": {}}})", "true"), "false"),
           3, {"500"}));
}

TEST_F(Limits, Responses) {
  const Loopback server([](const std::string&) {
    return http_response(200, std::string((32 * kMebibyte) + 1, ' '));
  });
  box.write("s.yaml", "[{name: a, path: /a}]");
  EXPECT_TRUE(
      box.run_semproof({"record", "s.yaml", "--url", server.url(), "-o", "a.har"}).says("32 MiB"));
}

TEST_F(Limits, Shards) {
  EXPECT_TRUE(ends(box.run_semproof({"validate", "--shard=1/10001", "a.json"}), 2, {"--shard"}));
}

TEST_F(Limits, BombsAreRefusedInLittleMemory) {
  box.write("s.json", "{}");
  std::string bomb = "a0: &a0 [x]\n";
  for (int level = 1; level < 30; ++level) {
    bomb += fmt::format("a{0}: &a{0} [{1}]\n", level, times(9, fmt::format("*a{},", level - 1)));
  }
  const std::string brackets(1'000'000, '[');
  for (const std::string& file :
       {box.write("bomb.yaml", bomb), box.write("a.json", brackets), box.write("a.yaml", brackets),
        box.write("a.toml", "a = " + brackets)}) {
    EXPECT_TRUE(ends(shell("ulimit -v 1000000; \"$0\" validate -s s.json " + file), 2, {file}));
  }
}

}  // namespace
}  // namespace semproof::testing
