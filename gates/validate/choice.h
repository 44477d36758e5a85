#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gates/config/config.h"
#include "gates/config/sections/validate.h"
#include "gates/sources/schema_set.h"
#include "gates/workspace/glob.h"

namespace semproof::validate {

/// Finds the schema of a file for which the user named none.
class SchemaChoice {
 public:
  SchemaChoice(sources::SchemaSet& schemas, const Config& config);

  /// By the document's `$schema`, then by a modeline, then by semproof.yaml, which also stands in
  /// for a web address that cannot be reached. Null if nothing names a schema. `document` is null
  /// for a file that does not parse. Throws as `sources::SchemaSet::get` does.
  const sources::LoadedSchema* choose(const std::string& path, const Document* document);
  /// Whether semproof.yaml names a schema for this file.
  [[nodiscard]] bool maps(std::string_view path) const { return mapping_of(path) != nullptr; }

 private:
  [[nodiscard]] const SchemaMapping* mapping_of(std::string_view path) const;

  sources::SchemaSet& schemas_;
  std::string folder_;
  std::vector<SchemaMapping> mappings_;
};

}  // namespace semproof::validate
