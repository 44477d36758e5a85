#pragma once

#include <string>
#include <vector>

namespace semproof::probing {

/// Throws `InputError` unless the URL's host is loopback or one of `allowed`. It judges the text
/// alone, and looks no name up: loopback is `localhost`, `127.x.x.x` or `[::1]`.
void require_allowed_host(const std::string& url, const std::vector<std::string>& allowed);

}  // namespace semproof::probing
