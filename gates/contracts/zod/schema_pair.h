#pragma once

#include <string>
#include <vector>

#include "gates/contracts/measurement.h"
#include "gates/contracts/zod/survey.h"

namespace semproof::contracts::zod {

/// A finding, and the view of the schema that its witness belongs to.
struct ViewFinding {
  Finding finding;
  Role view = Role::kInput;
};

/// An exported schema that both sides have, and that may have changed.
struct SchemaPair {
  std::string entry;
  std::string name;
  const ExportedSchema* before = nullptr;
  const ExportedSchema* after = nullptr;
  std::vector<ViewFinding> findings{};
};

/// Fills `findings` from the two JSON Schemas and the two outlines. Their witnesses are the
/// comparer's, and still to be confirmed. `source` is the text of the file that defines the new
/// schema.
void judge(SchemaPair& pair, const Survey& before, const Survey& after, std::string_view source,
           const Options& options);

}  // namespace semproof::contracts::zod
