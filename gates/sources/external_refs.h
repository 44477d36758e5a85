#pragma once

// References to other files, found by their spelling alone, whatever kind of contract holds them.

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

/// What ties a document to others. Examples count like the rest.
struct Links {
  /// Each `$ref`, `$dynamicRef` and target of a discriminator that names another file.
  std::vector<ExternalRef> refs;
  /// False if a reference may mean another file than its `target`, as an address or a bare name
  /// may.
  bool are_plain_paths = true;
  bool has_discriminator = false;
  /// Whether it has `$id`, `$schema`, `$self` or their like, which change how references are read.
  bool has_identifiers = false;
};

/// `DocumentStore::links_of` remembers this.
Links find_links(const Document& document);

/// The files of the tree that these refer to by path, at any remove and in no order. Loads them
/// with one run of git for each remove.
std::vector<std::string> load_referenced(DocumentStore& documents, std::vector<std::string> paths,
                                         std::size_t jobs);

}  // namespace semproof::sources
