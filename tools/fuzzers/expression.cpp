#include "validator/invariant/expression.h"
#include "tools/fuzzers/target.h"
#include "validator/document/reader.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    static const Value self =
        parse_json(R"({"n": 3, "s": "text", "rows": [{"ok": true}, null, 0.5]})");
    const invariant::Expression expression(text);
    (void)expression.canonical();
    (void)expression.evaluate({&self, &self});
  });
}
