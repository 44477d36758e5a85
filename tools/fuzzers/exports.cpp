#include "ledgers/manifest/lost_entries.h"
#include "ledgers/manifest/manifest.h"
#include "tools/fuzzers/target.h"
#include "validator/document/reader.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    // Two package.json files, and the files beside both.
    const Value parts = parse_json(text);
    if (parts.items().size() != 3) {
      return;
    }
    const std::vector<std::string> files = strings_of(parts.items()[2]);
    const manifest::PackageFolder before(manifest::as_published(parts.items()[0]), files);
    const manifest::PackageFolder after(manifest::as_published(parts.items()[1]), files);
    (void)manifest::commands_of(parts.items()[0]);
    fuzzing::require(manifest::lost_entries(before, before).entries.empty());
    for (const manifest::LostEntry& lost : manifest::lost_entries(before, after).entries) {
      fuzzing::require(lost.working.answer == manifest::Answer::kFile);
      fuzzing::require(lost.failure != manifest::Failure::kRefused ||
                       lost.failing.answer != manifest::Answer::kFile);
    }
  });
}
