#include "gates/config/sections/packages.h"

#include "gates/config/setting.h"
#include "validator/base/sequence.h"

namespace semproof {

namespace {

PackageEntry read_entry(const Setting& entry) {
  const std::string folder = entry["path"].path().value_or(".");
  const Setting version = entry["version"];
  return {.name = entry["name"].text(),
          .folder = folder == "." ? "" : folder,
          .version = version.text(),
          .is_private = entry["private"].flag(),
          .location = version.is_set() ? version.location() : entry.location()};
}

}  // namespace

PackageSettings PackageSettings::read(const Setting& file) {
  return {mapped(file["packages"].items(), read_entry)};
}

}  // namespace semproof
