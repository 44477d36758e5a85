#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/command.h"

namespace semproof::cli {

/// Checks the words that follow a command's name against its parameters. Throws InputError, with a
/// suggestion where one is near. Under `--help` or `--self-test` nothing is required.
Arguments parse_arguments(const CommandText& command, std::span<const std::string> words);

/// "did you mean X?" if a candidate is near `word`; otherwise `fallback`.
std::string suggest(std::string_view word, const std::vector<std::string_view>& candidates,
                    std::string fallback);

}  // namespace semproof::cli
