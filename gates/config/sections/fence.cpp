#include "gates/config/sections/fence.h"

#include "gates/config/setting.h"

namespace semproof {

FenceSettings FenceSettings::read(const Setting& file) {
  const Setting section = file["fence"];
  return {.within = section["within"].globs(),
          .forbidden = section["forbid"].globs(),
          .no_new_codes = section["no-new-codes"].flag(),
          .ledgers = section["ledgers"].paths()};
}

}  // namespace semproof
