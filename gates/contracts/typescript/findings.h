#pragma once

// The policy for TypeScript: which rule and level each fact gets.

#include <functional>
#include <string>

#include "gates/contracts/measurement.h"
#include "gates/contracts/typescript/facts.h"

namespace semproof::typescript {

struct Grading {
  std::string subject;
  std::string file;        ///< The subject's: a package.json, or a lone declaration file.
  bool is_strict = false;  ///< Whether what breaks only unusual consumers is major too.
  /// Whether a file belongs to a sibling package that answers for its own changes.
  std::function<bool(const std::string& path)> is_siblings;
};

/// Adds the package's subject, its findings, and what could not be read of it.
void grade(PackageFacts package, const Grading& grading, contracts::Measurement& measurement);

}  // namespace semproof::typescript
