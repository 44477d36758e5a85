#include "gates/contracts/zod/survey.h"

#include "gates/workspace/files.h"
#include "validator/base/sequence.h"

namespace semproof::contracts::zod {
namespace {

std::string text(const Value& value) { return std::string(value.as_string()); }

std::size_t index(const Value& value) { return static_cast<std::size_t>(value.as_integer()); }

std::string path(const Value& file, const std::string& folder) {
  return file.is_null() ? "" : join_path(folder, file.as_string());
}

std::optional<Fault> read_fault(const Value& fault, const std::string& folder) {
  if (fault.is_null()) {
    return std::nullopt;
  }
  const auto line = static_cast<std::uint32_t>(fault["line"].as_integer());
  return Fault{{path(fault["file"], folder), {line, line == 0 ? 0U : 1U}, {}},
               text(fault["cause"]),
               text(fault["remedy"])};
}

Branch read_branch(const Value& branch) {
  Branch result{text(branch["digest"]), text(branch["type"]), text(branch["tag"]), {}, {}};
  for (const Value& code : branch["code"].items()) {
    result.code.push_back(
        {text(code["what"]), text(code["digest"]), code["onlyRefuses"].as_boolean()});
  }
  for (const Member& part : branch["parts"].members()) {
    result.parts[part.key] = index(part.value);
  }
  return result;
}

ExportedSchema read_schema(const Value& schema, const std::string& folder) {
  const auto read_description = [](const Value& description) {
    return Description{description["jsonSchema"], index(description["outline"])};
  };
  return {path(schema["file"], folder), text(schema["declared"]), text(schema["digest"]),
          mapped(schema["descriptions"].items(), read_description),
          read_fault(schema["fault"], folder)};
}

}  // namespace

Survey read_survey(const Value& answer, const std::string& folder) {
  Survey survey;
  for (const Value& entry : answer["entries"].items()) {
    Module& module = survey.modules[text(entry["name"])];
    module.file = path(entry["file"], folder);
    module.fault = read_fault(entry["fault"], folder);
    for (const Value& schema : entry["schemas"].items()) {
      module.schemas[text(schema["name"])] = read_schema(schema, folder);
    }
  }
  for (const Value& outline : answer["outlines"].items()) {
    survey.outlines.push_back(mapped(outline.items(), read_branch));
  }
  for (const Value& file : answer["files"].items()) {
    survey.files.insert(path(file, folder));
  }
  for (const Value& name : answer["dependencies"].items()) {
    survey.dependencies.insert(text(name));
  }
  for (const Value& name : answer["ingredients"].items()) {
    survey.ingredients.insert(text(name));
  }
  return survey;
}

}  // namespace semproof::contracts::zod
