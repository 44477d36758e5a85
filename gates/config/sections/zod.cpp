#include "gates/config/sections/zod.h"

#include "gates/config/setting.h"

namespace semproof {

ZodSettings ZodSettings::read(const Setting& file) {
  return {.seconds = file["zod"]["seconds"].seconds(ZodSettings{}.seconds)};
}

}  // namespace semproof
