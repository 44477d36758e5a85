#include "gates/config/sections/ledger.h"

#include "gates/config/setting.h"

namespace semproof {

LedgerSettings LedgerSettings::read(const Setting& file) {
  const Setting section = file["ledger"];
  return {.code_pattern = section["code-pattern"].optional_text(),
          .owner_pattern = section["owner-pattern"].optional_text(),
          .standard = section["standard"].path()};
}

}  // namespace semproof
