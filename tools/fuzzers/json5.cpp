#include "tools/fuzzers/target.h"
#include "validator/document/reader.h"
#include "validator/document/writer.h"

using namespace semproof;

namespace {

std::optional<Value> as_json(const std::string& text) {
  try {
    return parse_json(text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    // JSON5 reads all JSON as JSON does, and what it reads can be written as JSON.
    const auto as_json5 = [&] { return read_document(text, "a.json5").root; };
    if (const std::optional<Value> json = as_json(text)) {
      fuzzing::require(fuzzing::unrefused(as_json5) == *json);
    }
    const Value value = as_json5();
    fuzzing::require(as_json(to_json(value)) == value);
  });
}
