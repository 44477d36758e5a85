#pragma once

#include <string>
#include <vector>

#include "gates/workspace/glob.h"

namespace semproof {

class Setting;

/// The schema of files that name none themselves.
struct SchemaMapping {
  std::vector<Glob> files;
  std::string schema;  ///< A URI, or a resolved path.
};

/// `validate`.
struct ValidateSettings {
  std::vector<SchemaMapping> mappings{};

  static ValidateSettings read(const Setting& file);
};

}  // namespace semproof
