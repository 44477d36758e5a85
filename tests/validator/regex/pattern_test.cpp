#include <gtest/gtest.h>

#include <pcre2.h>
#include <tuple>

#include "tests/random/generator.h"
#include "validator/regex/string_search.h"

namespace semproof::testing {
namespace {

using regex::Match;
using regex::Pattern;

TEST(Pattern, MeansWhatEcmaScriptMeans) {
  for (const auto& [source, yes, no] :
       {std::tuple{"^.$", "😀", "\u2028"},
        {"^.+$", "eight by\teight é eight by", "eight by eight\n eight by"},
        {"^.{9,17}$", "seventeen letters", "eighteen letters!!"},
        {"^\\s$", "\u00a0", "\u200b"},
        {"^\\d$", "7", "٧"},
        {"^a$", "a", "a\n"},
        {"^\\p{Letter}+$", "Évora", "É1"},
        {"^(?!ab)a", "ac", "ab"},
        {"(?<=a)b", "ab", "cb"},
        {"^(?<x>a+)b\\k<x>$", "aabaa", "aaba"},
        {"\\bcat\\b", "a cat", "cats"},
        {"^[^]$", "\n", ""},
        {"^a{1,1024}$", "aaa", ""},
        {"^\\_\\-$", "_-", "\\_"}}) {
    EXPECT_EQ(Pattern(source).matches(yes), Match::kYes) << source;
    EXPECT_EQ(Pattern(source).matches(no), Match::kNo) << source;
  }
}

TEST(Pattern, NothingIsKnownPastTheMatchLimitOrOfAnInvalidOne) {
  EXPECT_EQ(Pattern("^(a+)+\\1$").matches(std::string(60, 'a') + "b"), Match::kExhausted);
  EXPECT_EQ(Pattern("(a").matches("a"), Match::kExhausted);
}

std::string random_pattern(Generator& generator, int depth) {
  if (depth == 0) {
    return std::string(generator.pick({"a", "b", ".", "[ab]", "[^a]", "\\w", "^", "$", "\\b"}));
  }
  const std::string left = random_pattern(generator, depth - 1);
  const std::string right = random_pattern(generator, static_cast<int>(generator.below(depth)));
  switch (generator.below(5)) {
    case 0:
      return "(?:" + left + "|" + right + ")";
    case 1:
      return "(?:" + left + ")" + std::string(generator.pick({"*", "+", "?", "{2}", "{1,2}"}));
    case 2:
      return std::string(generator.pick({"(?=", "(?!"})) + right + ")" + left;
    default:
      return left + right;
  }
}

// The oracle is PCRE2 on the untranslated pattern: over these letters the two languages agree.
bool oracle(const pcre2_code* code, const std::string& text) {
  pcre2_match_data* data = pcre2_match_data_create(1, nullptr);
  const int result = pcre2_match(code, reinterpret_cast<PCRE2_SPTR>(text.c_str()), text.size(), 0,
                                 0, data, nullptr);
  pcre2_match_data_free(data);
  return result >= 0;
}

TEST(Pattern, MatchingAndSearchingAgreeWithAnotherEngine) {
  std::vector<std::string> texts{""};
  for (std::size_t index = 0; texts[index].size() < 4; ++index) {
    for (const char letter : {'a', 'b', '-'}) {
      texts.push_back(texts[index] + letter);
    }
  }
  Generator generator(262);
  for (int round = 0; round < 1500; ++round) {
    const Pattern pattern(random_pattern(generator, 3));
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code* code =
        pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.source().c_str()), PCRE2_ZERO_TERMINATED,
                      PCRE2_NO_START_OPTIMIZE, &error, &offset, nullptr);
    const bool some_match =
        regex::find_string({.matching = {&pattern}}).outcome == regex::SearchOutcome::kFound;
    const bool some_fail =
        regex::find_string({.not_matching = {&pattern}}).outcome == regex::SearchOutcome::kFound;
    for (const std::string& text : texts) {
      const bool matches = oracle(code, text);
      EXPECT_EQ(pattern.matches(text) == Match::kYes, matches)
          << pattern.source() << " on " << text;
      EXPECT_TRUE(matches ? some_match : some_fail) << pattern.source() << " on " << text;
    }
    pcre2_code_free(code);
  }
}

}  // namespace
}  // namespace semproof::testing
