#include "ledgers/script/constants.h"
#include "tools/fuzzers/target.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    const script::Constants constants(text, "a.ts");
    for (const std::string& name : constants.names()) {
      (void)constants.try_read(name);
    }
  });
}
