#pragma once

#include <string_view>

namespace semproof::sources {

/// Whether a file may hold a reference that does not start with `#`, without parsing it. Errs
/// towards yes.
bool may_refer_to_other_files(std::string_view path, std::string_view text);

}  // namespace semproof::sources
