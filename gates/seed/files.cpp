#include "gates/seed/files.h"

#include "gates/workspace/inputs.h"
#include "validator/base/sequence.h"

namespace semproof::seed {

SeedFiles::SeedFiles(const Request& request) {
  for (const InputFile& file : expand_operands(
           request.operands, [](std::string_view path) { return syntax_of(path).has_value(); })) {
    add(read_input(file.path), input_name(file.path),
        request.default_mode.value_or(default_mode_of(request.config)));
  }
}

void SeedFiles::add(std::string bytes, const std::string& name, Mode default_mode) {
  names.push_back(name);
  std::vector<Document> read = read_documents(std::move(bytes), name, {.keep_source = false});
  if (read.empty()) {
    throw InputError({name}, "the file is empty", "write [] for no datasets");
  }
  for (Document& document : read) {
    append(datasets,
           read_datasets(documents.emplace_back(std::move(document)), default_mode, findings));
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

Mode default_mode_of(const Config& config) {
  return parse_mode(config.section("seeds")["default-mode"].as_string()).value_or(Mode::kUpsert);
}

}  // namespace semproof::seed
