#include "ledgers/codes/admission.h"
#include "ledgers/codes/emissions.h"
#include "tools/fuzzers/target.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    // The source of a ledger `Fault`, and of every file that it imports.
    const std::pair<std::string, std::string> files = fuzzing::halves(text);
    (void)codes::scan_source(files.first, "a.ts");
    const codes::Ledger ledger = codes::read_ledger(codes::read_ledger_document(
        files.first, "a.ts", "Fault", [&](const std::string& /*path*/) { return files.second; }));
    fuzzing::require(ledger.vocabulary().size() <= ledger.rows.size());
    (void)codes::check_admission(ledger, {});
  });
}
