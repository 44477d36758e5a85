#include "gates/workspace/glob.h"
#include "tools/fuzzers/target.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    const auto [pattern, path] = fuzzing::halves(text);
    const Glob glob(pattern);
    (void)glob.may_match_below(path);
    fuzzing::require(!glob.matches(path) || glob.covers(path));
  });
}
