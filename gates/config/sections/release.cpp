#include "gates/config/sections/release.h"

#include "gates/config/setting.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof {
namespace {

std::string read_tag(const Setting& entry) {
  const std::string pattern = entry.text();
  const std::vector<std::string_view> sides = split(pattern, "{version}");
  const std::string fixed = replace_all(replace_all(join(sides, ""), "{name}", ""), "{folder}", "");
  if (sides.size() != 2 || fixed.find_first_of("{}*") != std::string::npos) {
    throw InputError(entry.location(), ticked(pattern) + " is no pattern for tags",
                     "write {version} once, and perhaps {name} or {folder}: \"{name}/v{version}\"");
  }
  return entry.text();
}

RetiredPackage read_retired(const Setting& entry) {
  return {entry["name"].text(), entry["reason"].text(), entry["successor"].text(),
          entry.location()};
}

}  // namespace

const RetiredPackage* ReleaseSettings::retirement_of(std::string_view package) const {
  return first_of(retired, [&](const RetiredPackage& entry) { return entry.name == package; });
}

ReleaseSettings ReleaseSettings::read(const Setting& file) {
  const Setting section = file["release"];
  return {mapped(section["tags"].items(), read_tag),
          mapped(section["retired"].items(), read_retired)};
}

}  // namespace semproof
