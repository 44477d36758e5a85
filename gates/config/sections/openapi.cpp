#include "gates/config/sections/openapi.h"

#include "gates/config/setting.h"

namespace semproof {

OpenApiSettings OpenApiSettings::read(const Setting& file) {
  return {.grace_days = file["openapi"]["grace-days"].value().as_integer(),
          .tolerant_clients = file["openapi"]["tolerant-clients"].value().as_boolean()};
}

}  // namespace semproof
