#include <gtest/gtest.h>

#include <tuple>

#include "gates/workspace/glob.h"
#include "validator/base/error.h"

namespace semproof::testing {
namespace {

TEST(Glob, MatchesWholePaths) {
  for (const auto& [pattern, yes, no] : {std::tuple{"src/*.c", "src/.a.c", "src/x/a.c"},
                                         {"**/a", "a", "ba"},
                                         {"a/**/b", "a/x/y/b", "a/xb"},
                                         {"{a,b{c,d}}.x", "bd.x", "b.x"},
                                         {"a,[!a-c]?", "a,dé", "a,ae"},
                                         {"\\*", "*", "a"},
                                         {"./d/", "d/e", "de"}}) {
    EXPECT_TRUE(Glob(pattern).matches(yes)) << pattern;
    EXPECT_FALSE(Glob(pattern).matches(no)) << pattern;
  }
  EXPECT_THROW(Glob("a[b"), InputError);
  EXPECT_THROW(Glob("{a,b"), InputError);
}

TEST(Glob, EachSpellingOfTheRootCoversEverything) {
  for (const char* pattern : {".", "./", "/", "/.", "./.", "/./"}) {
    EXPECT_TRUE(Glob(pattern).covers("a/b")) << pattern;
  }
}

}  // namespace
}  // namespace semproof::testing
