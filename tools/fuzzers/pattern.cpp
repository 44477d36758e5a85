#include "tools/fuzzers/target.h"
#include "validator/regex/string_search.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    const auto [source, subject] = fuzzing::halves(text);
    const regex::Pattern pattern(source);
    const regex::Match match = pattern.matches(subject);
    const regex::StringResult some =
        regex::find_string({.matching = {&pattern}, .max_length = 2000, .budget = 20'000});
    fuzzing::require(some.outcome != regex::SearchOutcome::kNone || match != regex::Match::kYes);
    fuzzing::require(some.outcome != regex::SearchOutcome::kFound ||
                     pattern.matches(some.text) != regex::Match::kNo);
  });
}
