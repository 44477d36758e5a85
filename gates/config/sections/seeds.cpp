#include "gates/config/sections/seeds.h"

#include "gates/config/setting.h"
#include "validator/base/sequence.h"

namespace semproof {

SeedSettings SeedSettings::read(const Setting& file) {
  using seed::Mode;
  const auto mode_of = [](const Setting& name) {
    return seed::parse_mode(name.text()).value_or(Mode::kUpsert);
  };
  const Setting section = file["seeds"];
  SeedSettings settings{.files = section["path"].globs(),
                        .files_location = section["path"].location(),
                        .objects = section["objects"].path(),
                        .default_mode = mode_of(section["default-mode"]),
                        .modes = mapped(section["modes"].items(), mode_of)};
  if (settings.modes.empty()) {
    settings.modes = {Mode::kUpsert, Mode::kUpdate, Mode::kIgnore, Mode::kInsert, Mode::kReplace};
  }
  return settings;
}

}  // namespace semproof
