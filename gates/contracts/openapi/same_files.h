#pragma once

// Proves that a file of a description means the same on both sides, so that what it holds need be
// read only once, and not compared.
//
// Both sides share one Document for a file whose bytes did not change. It means the same if each of
// its references plainly names such a file, at any remove. What else could give it another meaning:
//
//   - the description's version or dialect. Nothing is proven if the two differ, or for Swagger;
//   - the components that extend a discriminator, or that its mapping names. So a file with a
//     discriminator also depends on the description's own file, if that has any schemas;
//   - a `$id`, `$schema` or the like in any file that either side loads, since it can redirect the
//     references of other files or set their dialect. That may show only late: see `was_mistaken`.
//
// What an operation inherits (servers, security, its path's parameters) is not a matter of its
// file.

#include <string>
#include <unordered_map>
#include <vector>

#include "gates/contracts/kind.h"
#include "ledgers/openapi/api.h"

namespace semproof::contracts {

/// For one description, and one thread at a time.
class SameFiles {
 public:
  SameFiles(const FilePair& description, Source& before, Source& after);

  /// Each side's files must be loaded through this. It must not outlive this object.
  schema::Loader watching(schema::Loader load);

  bool has(const DocumentPtr& document);
  /// Whether the parameters, the body and the responses of the two are proven the same.
  bool have_same_messages(const openapi::Operation& before, const openapi::Operation& after);
  /// Whether a file that was loaded later has voided an earlier proof. None is given from then on.
  [[nodiscard]] bool was_mistaken() const { return has_proven_ && !is_possible_; }

 private:
  struct File {
    DocumentPtr document;
    bool is_same = true;  ///< Until it, or a file that it leads to, turns out not to be.
    std::vector<File*> referrers{};
  };

  File& meet(const std::string& path);
  void follow(File& file);
  void note_loaded(const DocumentPtr& document);

  DocumentPtr old_root_;
  DocumentPtr new_root_;
  sources::DocumentStore& before_;
  sources::DocumentStore& after_;
  bool is_possible_;
  bool has_proven_ = false;
  std::unordered_map<std::string, File> files_;
  std::vector<File*> unfollowed_;
};

}  // namespace semproof::contracts
