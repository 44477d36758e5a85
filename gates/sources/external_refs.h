#pragma once

// References to other files, found by their spelling alone, whatever kind of contract holds them.

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gates/sources/document_store.h"

namespace semproof::sources {

/// Whether a file may hold a reference that does not start with `#`, mostly without parsing it.
/// Errs towards yes.
bool may_refer_to_other_files(std::string_view path, std::string_view text);

struct ExternalRef {
  /// The file, as a path of the tree; or the address, if the reference is absolute.
  std::string target;
  bool is_whole = false;  ///< Whether it names the file's root, rather than a part.
};

/// Each `$ref`, `$dynamicRef` and value of a discriminator's `mapping` that names another file.
std::vector<ExternalRef> external_refs(const Document& document);

/// The files of the tree that these refer to by path, at any remove. Loads them with one run of git
/// for each remove.
std::set<std::string> load_referenced(DocumentStore& documents, std::vector<std::string> paths,
                                      std::size_t jobs);

}  // namespace semproof::sources
