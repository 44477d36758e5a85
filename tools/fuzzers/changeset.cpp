#include "ledgers/changeset/changeset.h"
#include "tools/fuzzers/target.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    (void)changeset::find_rewrite_instructions(text);
    const changeset::Changeset read = changeset::read_changeset(text, "a.md");
    (void)read.breaking_signs();
    fuzzing::require(
        changeset::read_changeset(changeset::write_changeset(read.bumps, "Text."), "a.md")
            .bumps.size() == read.bumps.size());
  });
}
