#include "gates/validate/choice.h"

#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::validate {

SchemaChoice::SchemaChoice(sources::SchemaSet& schemas, const Config& config)
    : schemas_(schemas),
      folder_(config.folder()),
      mappings_(config.get<ValidateSettings>().mappings) {}

const SchemaMapping* SchemaChoice::mapping_of(std::string_view path) const {
  const std::string from_config = mappings_.empty() ? "" : relative_path(path, folder_);
  return first_of(mappings_, [&](const SchemaMapping& each) {
    return any_of(each.files, [&](const Glob& glob) { return glob.covers(from_config); });
  });
}

const sources::LoadedSchema* SchemaChoice::choose(const std::string& path,
                                                  const Document* document) {
  const SchemaMapping* mapping = mapping_of(path);
  if (document != nullptr) {
    std::string_view declared = document->root["$schema"].as_string();
    declared = declared.empty() ? document->modeline : declared;
    try {
      if (!declared.empty()) {
        return &schemas_.get(std::string(declared), path);
      }
    } catch (const NotMeasured&) {
      if (mapping == nullptr) {
        throw;
      }
    }
  }
  return mapping == nullptr ? nullptr : &schemas_.get(mapping->schema);
}

}  // namespace semproof::validate
