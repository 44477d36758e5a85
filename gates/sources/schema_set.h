#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gates/sources/resolver.h"
#include "validator/finding/finding.h"
#include "validator/invariant/invariant.h"
#include "validator/schema/graph.h"

namespace semproof::sources {

/// Where schemas come from.
struct SchemaSources {
  std::vector<std::string> resolve{};        ///< `DIR`, or `URI=DIR`.
  std::vector<std::string> allowed_paths{};  ///< Further folders that references may read.
  schema::Dialect dialect = schema::Dialect::k2020;
  bool fetch = false;
};

/// A schema that is sound, and ready for any number of threads.
struct LoadedSchema {
  schema::Graph graph;
  const schema::Node* root = nullptr;
  std::optional<invariant::SchemaInvariants> invariants{};
  /// An endless reference, which is an error only for a document that gets to it.
  std::optional<InputError> endless{};
};

/// Loads each schema of a run once. Safe from many threads.
class SchemaSet {
 public:
  /// Throws `InputError` for a folder that does not exist.
  explicit SchemaSet(const SchemaSources& sources);

  /// `reference` is a path or a URI, perhaps with a fragment. `referrer` is the file that names it,
  /// and is empty if the user did. Throws `InputError` for a schema that is missing or broken, and
  /// `NotMeasured` for a web address that nothing answers to.
  const LoadedSchema& get(const std::string& reference, const std::string& referrer = {});
  /// The same, for a schema that is no file.
  const LoadedSchema& get(Document document);
  /// Lets references read a folder. Call it before any thread uses the set.
  void allow(const std::string& folder) { resolver_.roots().add(folder); }
  /// Reads a file that the user named, such as an API description, and lets references read the
  /// repository around it. Throws `InputError`.
  DocumentPtr open(const std::string& path);
  /// Follows references as `get` does. This set must outlive the loader.
  schema::Loader loader() { return resolver_.loader(); }
  /// What is doubtful in the schemas so far, in order of place.
  [[nodiscard]] std::vector<Finding> warnings() const;

 private:
  std::unique_ptr<LoadedSchema> load(const std::string& reference);

  schema::Dialect dialect_;
  DocumentStore documents_{folder_tree("")};
  Resolver resolver_;
  std::mutex mutex_;
  std::map<std::string, std::unique_ptr<LoadedSchema>> loaded_;
};

}  // namespace semproof::sources
