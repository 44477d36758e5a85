#include "tools/fuzzers/target.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    const Value value = read_document(text, "a.toml").root;
    fuzzing::require(value.is_object());
    fuzzing::require(fuzzing::unrefused([&] { return parse_json(to_json(value)); }) == value);
  });
}
