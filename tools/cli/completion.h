#pragma once

#include <string>
#include <string_view>

namespace semproof::cli {

/// For "bash", "zsh" or "fish".
std::string completion_script(std::string_view shell);

}  // namespace semproof::cli
