#include "ledgers/openapi/api.h"
#include "tools/fuzzers/target.h"
#include "validator/document/reader.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    const auto document = std::make_shared<const Document>(read_document(text, "api.yaml"));
    if (!openapi::claims_to_be_api(document->root)) {
      return;
    }
    const openapi::Api api =
        openapi::read_api(document, [](const schema::Request& /*request*/) { return nullptr; });
    for (const auto& [key, operation] : api.operations) {
      fuzzing::require(!operation.security.empty() && !operation.addresses->empty());
      (void)api.route(operation.method, operation.path);
    }
  });
}
