#include "validator/document/encoding.h"
#include "tools/fuzzers/target.h"
#include "validator/document/reader.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run_on_bytes(bytes, size, [](const std::string& text) {
    // Any bytes in a file without an extension: gzip, wide text, the choice of a syntax, modelines.
    const std::string decoded = decode_text(text, ".shoprc");
    fuzzing::require(!find_invalid_utf8(decoded));
    const Syntax syntax = syntax_of(".shoprc", text).value_or(Syntax::kYaml);
    for (const Document& document : read_documents(text, ".shoprc", {.syntax = syntax})) {
      fuzzing::require(decoded.find(document.modeline) != std::string::npos);
      fuzzing::require(decoded.find(document.line(document.root.position().line)) !=
                       std::string::npos);
    }
  });
}
