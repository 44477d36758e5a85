#include "gates/config/sections/behaviour.h"

#include "gates/config/setting.h"
#include "validator/base/sequence.h"
#include "validator/base/utf8.h"

namespace semproof {

namespace {

NoiseEntry read_noise(const Setting& entry) {
  const Setting pointer = entry["pointer"];
  return {RoutePattern::read(entry["route"]),
          pointer.is_set() ? std::optional(pointer.glob(pointer.text())) : std::nullopt,
          to_lower_ascii(entry["header"].text())};
}

}  // namespace

BehaviourSettings BehaviourSettings::read(const Setting& file) {
  const Setting section = file["behaviour"];
  return {.headers = mapped(section["headers"].texts(), to_lower_ascii),
          .row_keys = section["row-keys"].texts(),
          .noise = mapped(section["noise"].items(), read_noise),
          .openapi = section["openapi"].path(),
          .strict = section["strict"].flag()};
}

}  // namespace semproof
