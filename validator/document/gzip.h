#pragma once

#include <string>
#include <string_view>

#include "validator/document/byte_stream.h"

namespace semproof {

bool is_gzip(std::string_view bytes);

/// Decompresses a stream that is gzip, and returns any other as it is. Reading throws `InputError`,
/// about the file `name`, if the data is damaged or cut short.
ByteStream without_gzip(ByteStream stream, std::string name);

}  // namespace semproof
