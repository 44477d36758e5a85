#include "gates/config/sections/validate.h"

#include "gates/config/setting.h"
#include "validator/base/sequence.h"
#include "validator/schema/uri.h"

namespace semproof {

namespace {

SchemaMapping read_mapping(const Setting& entry) {
  const std::string named = entry["schema"].text();
  return {entry["files"].globs(),
          schema::scheme_of(named).empty() ? entry.config().resolve(named) : named};
}

}  // namespace

ValidateSettings ValidateSettings::read(const Setting& file) {
  return {mapped(file["validate"].items(), read_mapping)};
}

}  // namespace semproof
