#include "gates/seed/operands.h"

#include "gates/config/sections/seeds.h"
#include "gates/workspace/inputs.h"

namespace semproof::seed {

void add_operands(const Request& request, SeedFiles& files) {
  for (const InputFile& file : expand_operands(
           request.operands, [](std::string_view path) { return syntax_of(path).has_value(); })) {
    files.add(read_input(file.path), input_name(file.path),
              request.default_mode.value_or(request.config.get<SeedSettings>().default_mode));
  }
}

std::optional<Objects> load_objects(const Request& request) {
  const std::optional<std::string>& path =
      request.objects ? request.objects : request.config.get<SeedSettings>().objects;
  return path ? std::optional(read_objects(load_document(*path))) : std::nullopt;
}

}  // namespace semproof::seed
