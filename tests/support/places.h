#pragma once

#include <string>
#include <string_view>

namespace semproof::testing {

/// A path below the project's root, such as "tests/examples/understated-break".
std::string source_path(std::string_view relative);

/// A path below the build folder, such as "bin/semproof".
std::string build_path(std::string_view relative);

/// A path below the corpora: $SEMPROOF_CORPORA, or else ../shared/corpora from the project's root.
std::string corpus_path(std::string_view relative);

/// False if the corpora are absent. That fails the test when $SEMPROOF_REQUIRE_CORPORA is set.
bool have_corpora();

}  // namespace semproof::testing

/// Opens a test that reads the corpora.
#define SEMPROOF_NEEDS_CORPORA()            \
  if (!semproof::testing::have_corpora()) { \
    GTEST_SKIP() << "needs the corpora";    \
  }                                         \
  static_assert(true)
