#include "tools/fuzzers/target.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    const Value value = parse_yaml(text);
    fuzzing::require(parse_yaml(to_yaml(value)) == value);
  });
}
