#pragma once

// The closed list of what an API description may hold outside its schemas. A field is read, or it
// is an annotation, or it is unread, and then a change to it is not measured.

#include <cstdint>
#include <string_view>

#include "ledgers/openapi/part.h"

namespace semproof::openapi {

/// The specification's objects.
enum class Object : std::uint8_t {
  kRoot,
  kComponents,
  kMap,  ///< Paths, responses or a callback: any key that is no extension is an entry.
  kServer,
  kServerVariable,
  kPathItem,
  kOperation,
  kParameter,
  kHeader,
  kRequestBody,
  kResponse,
  kMedia,
  kEncoding,
  kSecurityScheme,
  kFlow,
};

/// Adds the fields of `part` that are neither read nor annotations, with `prefix` before their
/// names.
void note_unread(const Part& part, Object object, Unread& unread, std::string_view prefix = "");

}  // namespace semproof::openapi
