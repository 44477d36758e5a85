#pragma once

#include <string>

namespace semproof::cli {

/// semproof(1), in roff.
std::string man_page();

}  // namespace semproof::cli
