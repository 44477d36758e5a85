#include "ledgers/manifest/requirements.h"
#include "tools/fuzzers/target.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    // Two ranges and a version. If that version tells them apart, a witness must be found.
    const auto [first, rest] = fuzzing::halves(text);
    const auto [second, sample] = fuzzing::halves(rest);
    const std::optional<changeset::Range> range = changeset::Range::parse(first);
    const std::optional<changeset::Range> other = changeset::Range::parse(second);
    const std::optional<changeset::Version> version = changeset::Version::parse(sample);
    if (!range || !other || !version) {
      return;
    }
    fuzzing::require(changeset::Version::parse(version->to_string()) == version);
    fuzzing::require(!manifest::version_only_in(*range, *range));
    fuzzing::require(!range->allows(*version) || other->allows(*version) ||
                     manifest::version_only_in(*range, *other).has_value());
  });
}
