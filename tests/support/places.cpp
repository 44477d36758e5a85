#include "tests/support/places.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>

namespace semproof::testing {

std::string source_path(std::string_view relative) {
  return fmt::format("{}/{}", SEMPROOF_SOURCE_DIR, relative);
}

std::string build_path(std::string_view relative) {
  return fmt::format("{}/{}", SEMPROOF_BINARY_DIR, relative);
}

std::string corpus_path(std::string_view relative) {
  const char* chosen = std::getenv("SEMPROOF_CORPORA");
  return fmt::format("{}/{}", chosen != nullptr ? chosen : source_path("../shared/corpora"),
                     relative);
}

bool have_corpora() {
  const bool present = access(corpus_path("README.md").c_str(), R_OK) == 0;
  if (!present && std::getenv("SEMPROOF_REQUIRE_CORPORA") != nullptr) {
    ADD_FAILURE() << "the corpora are required, but are not at " << corpus_path("");
  }
  return present;
}

}  // namespace semproof::testing
