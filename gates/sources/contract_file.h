#pragma once

// What a file's name says about it, and how its bytes become a document.

#include <memory>
#include <string>
#include <string_view>

#include "ledgers/script/constants.h"
#include "validator/document/document.h"

namespace semproof::sources {

using DocumentPtr = std::shared_ptr<const Document>;

/// The file that holds a contract: `codes.ts` for `codes.ts#NAME`, and otherwise the path itself.
std::string file_of(std::string_view path);

/// Whether the name is that of a document, so that failing to parse is a fault.
bool promises_document(std::string_view path);

/// Whether the name is one that documents with contracts have.
bool has_document_name(std::string_view path);

/// Whether the name is that of code, prose, a picture, a backup or a lock file.
bool is_never_document(std::string_view path);

/// Whether a file lies in a folder of test data or of installed packages.
bool is_fixture(std::string_view path);

/// Parses a contract's bytes. A name without a known extension, such as a pipe's, may hold any
/// syntax. `read_import` is for `codes.ts#NAME`, whose constant may need other modules.
DocumentPtr parse_contract(std::string bytes, const std::string& path,
                           const script::ReadImport& read_import = {});

/// `$id`, or draft 4's `id`, without a fragment.
std::string_view id_of(const Value& schema);

/// What references may call a document: its `id_of`, or the `$self` of an API description.
std::string_view address_of(const Value& root);

/// Whether two addresses are the same, give or take the `s` of `https`.
bool is_same_address(std::string_view left, std::string_view right);

}  // namespace semproof::sources
