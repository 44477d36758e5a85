#include "gates/config/sections/docs.h"

#include "gates/config/setting.h"

namespace semproof {

DocsSettings DocsSettings::read(const Setting& file) { return {file["docs"]["paths"].globs()}; }

}  // namespace semproof
