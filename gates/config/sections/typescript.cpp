#include "gates/config/sections/typescript.h"

#include "gates/config/setting.h"

namespace semproof {

TypeScriptSettings TypeScriptSettings::read(const Setting& file) {
  const Setting section = file["typescript"];
  TypeScriptSettings settings;
  for (const Member& entry : section["entries"].value().members()) {
    settings.entries.emplace(entry.key, section["entries"][entry.key].path().value_or(""));
  }
  if (section["seconds"].is_set()) {
    settings.seconds = section["seconds"].seconds(0);
  }
  if (section["megabytes"].is_set()) {
    settings.megabytes = static_cast<std::size_t>(section["megabytes"].value().as_integer());
  }
  return settings;
}

}  // namespace semproof
