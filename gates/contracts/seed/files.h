#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "gates/config/config.h"
#include "ledgers/seed/load.h"

namespace semproof::seed {

/// Seed files, and the well-formed datasets in them.
struct SeedFiles {
  SeedFiles() = default;
  SeedFiles(const SeedFiles&) = delete;
  SeedFiles& operator=(const SeedFiles&) = delete;
  ~SeedFiles() = default;

  /// Throws `InputError` for a file that does not parse.
  void add(std::string bytes, const std::string& name, Mode default_mode);

  std::vector<std::string> names;
  std::deque<Document> documents;
  std::vector<Dataset> datasets;
  std::vector<Finding> findings;  ///< Of the other datasets.
};

/// What is wrong with the files and their datasets.
std::vector<Finding> findings_of(const SeedFiles& files, const std::optional<Objects>& objects,
                                 const Config& config);

/// The findings of `seed check` on the seeds that semproof.yaml names, as a tree has them.
std::vector<Finding> check_configured(const Config& config, const FileTree& tree);

}  // namespace semproof::seed
