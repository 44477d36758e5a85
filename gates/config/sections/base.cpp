#include "gates/config/sections/base.h"

#include "gates/config/setting.h"

namespace semproof {

BaseSettings BaseSettings::read(const Setting& file) { return {file["base"].optional_text()}; }

}  // namespace semproof
