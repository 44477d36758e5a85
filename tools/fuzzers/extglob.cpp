#include "gates/packages/pattern.h"
#include "tools/fuzzers/target.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    // Each nested group multiplies the work by the length of the name, so names stay short.
    const auto [source, rest] = fuzzing::halves(text);
    const std::string name(utf8_prefix(rest, 32));
    const bool matches = changeset::Pattern(source).matches(name);
    // Within one segment, `!(...)` matches exactly what `@(...)` does not.
    if (source.starts_with("@(") && source.find(')') == source.size() - 1 &&
        name.find('/') == std::string::npos) {
      fuzzing::require(changeset::Pattern("!" + source.substr(1)).matches(name) != matches);
    }
  });
}
