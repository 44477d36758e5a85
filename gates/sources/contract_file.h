#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "validator/document/document.h"

namespace semproof::sources {

using DocumentPtr = std::shared_ptr<const Document>;

/// The file that holds a contract: `codes.ts` for `codes.ts#NAME`, and otherwise the path itself.
std::string file_of(std::string_view path);

/// Parses a contract's bytes. A name without a known extension, such as a pipe's, may hold JSON or
/// YAML.
DocumentPtr parse_contract(std::string bytes, const std::string& path);

/// Whether the name is that of a document, so that failing to parse is a fault.
bool promises_document(std::string_view path);

/// `$id`, or draft 4's `id`, without a fragment.
std::string_view id_of(const Value& schema);

}  // namespace semproof::sources
