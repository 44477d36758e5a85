#include "gates/seed/operands.h"

#include "gates/workspace/inputs.h"

namespace semproof::seed {

void add_operands(const Request& request, SeedFiles& files) {
  for (const InputFile& file : expand_operands(
           request.operands, [](std::string_view path) { return syntax_of(path).has_value(); })) {
    files.add(read_input(file.path), input_name(file.path),
              request.default_mode.value_or(default_mode_of(request.config)));
  }
}

std::optional<Objects> load_objects(const Request& request) {
  const Value& configured = request.config.section("seeds")["objects"];
  if (!request.objects && !configured.is_string()) {
    return std::nullopt;
  }
  return read_objects(
      load_document(request.objects.value_or(request.config.resolve(configured.as_string()))));
}

}  // namespace semproof::seed
