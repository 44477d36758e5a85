#include "gates/validate/choice.h"

#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::validate {
namespace {

/// What the nearest `# yaml-language-server: $schema=` at or above the document says, or TOML's
/// `#:schema`.
std::string_view modeline_of(const Document& document) {
  if (!document.source || syntax_of(document.name) == Syntax::kJson) {
    return {};
  }
  std::string_view found;
  std::uint32_t number = 0;
  for (std::string_view line : split_lines(*document.source)) {
    if (++number > document.root.position().line && !found.empty()) {
      break;
    }
    line = trim(line);
    if (!consume(line, "#")) {
      continue;
    }
    line = trim(line);
    if (consume(line, "yaml-language-server:") && contains(line, "$schema=")) {
      found = line.substr(line.find("$schema=") + 8);
    } else if (consume(line, ":schema ")) {
      found = trim(line);
    }
  }
  return found.substr(0, found.find(' '));
}

}  // namespace

SchemaChoice::SchemaChoice(sources::SchemaSet& schemas, const Config& config)
    : schemas_(schemas),
      folder_(config.folder()),
      mappings_(config.get<ValidateSettings>().mappings) {}

const sources::LoadedSchema* SchemaChoice::choose(const std::string& path,
                                                  const Document* document) {
  const std::string from_config = mappings_.empty() ? "" : relative_path(path, folder_);
  const SchemaMapping* mapping = first_of(mappings_, [&](const SchemaMapping& each) {
    return any_of(each.files, [&](const Glob& glob) { return glob.covers(from_config); });
  });
  if (document != nullptr) {
    std::string_view declared = document->root["$schema"].as_string();
    declared = declared.empty() ? modeline_of(*document) : declared;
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
