#pragma once

#include <deque>
#include <vector>

#include "gates/seed/seed.h"

namespace semproof::seed {

/// Seed files, and the well-formed datasets in them.
struct SeedFiles {
  SeedFiles() = default;
  /// Throws `InputError` for a file that does not parse.
  explicit SeedFiles(const Request& request);
  SeedFiles(const SeedFiles&) = delete;
  SeedFiles& operator=(const SeedFiles&) = delete;
  ~SeedFiles() = default;

  void add(std::string bytes, const std::string& name, Mode default_mode);

  std::vector<std::string> names;
  std::deque<Document> documents;
  std::vector<Dataset> datasets;
  std::vector<Finding> findings;  ///< Of the other datasets.
};

/// The definitions that `--objects` or semproof.yaml names, if either does.
std::optional<Objects> load_objects(const Request& request);

}  // namespace semproof::seed
