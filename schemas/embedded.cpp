#include "schemas/embedded.h"

namespace semproof {

std::optional<std::string_view> embedded_schema(std::string_view name) {
  for (const EmbeddedFile& file : embedded_schemas()) {
    if (file.name == name) {
      return file.text;
    }
  }
  return std::nullopt;
}

}  // namespace semproof
