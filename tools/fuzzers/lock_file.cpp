#include "gates/packages/edition.h"
#include "gates/sources/dependency_changes.h"
#include "tools/fuzzers/target.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    // A file's name, and its text before and after.
    const auto [name, rest] = fuzzing::halves(text);
    const auto [old, now] = fuzzing::halves(rest);
    if (!sources::pins_dependencies(name)) {
      return;
    }
    const std::string manifest = R"({"devDependencies": {"@changesets/cli": "*"}})";
    const FileTreePtr before = memory_tree({{name, old}, {"package.json", manifest}});
    const FileTreePtr after = memory_tree({{name, now}, {"package.json", manifest}});
    fuzzing::require(sources::dependency_changes(*before, *before, {name}).names.empty());
    fuzzing::require(sources::dependency_changes(*before, *after, {name}).names ==
                     sources::dependency_changes(*after, *before, {name}).names);
    (void)changeset::read_edition(*before, "", Config());
  });
}
