#pragma once

#include <string>
#include <string_view>

#include "tools/cli/command.h"

namespace semproof::cli {

inline constexpr std::string_view kPurpose =
    "proves what a change does to your contracts, and holds the changeset to it";
inline constexpr std::string_view kExitStatuses =
    "0 passed, 1 failed, 2 wrong usage or unreadable input, 3 not measured";

/// `semproof diff BEFORE AFTER [options]`
std::string usage_of(const CommandText& command);
/// `-o, --output FILE`
std::string signature_of(const Parameter& parameter);
/// The parameter's help, with its choices.
std::string description_of(const Parameter& parameter);

std::string command_help(const CommandText& command);
/// The commands of one gate or, for "", of the whole program.
std::string overview_help(std::string_view gate);

}  // namespace semproof::cli
