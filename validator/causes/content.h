#pragma once

#include <string_view>

#include "validator/causes/shape.h"

namespace semproof::causes {

/// The annotation as the shape has it, or else as the first of its alternatives does.
const Value* annotation(const Shape& shape, std::string_view key);

/// Whether one says with OpenAPI 3.0's `format: binary` or `byte` what the other says with
/// `contentMediaType` or `contentEncoding`, as later versions do.
bool is_same_content_respelt(const Shape& before, const Shape& after);

}  // namespace semproof::causes
