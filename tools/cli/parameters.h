#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/command.h"

namespace semproof::cli {

/// The options that every command takes.
const std::vector<Parameter>& shared_parameters();

/// The command's own parameters, then the shared ones that it does not redefine.
std::vector<const Parameter*> parameters_of(const CommandText& command);

bool is_option(const Parameter& parameter);
bool is_required(const Parameter& parameter);
bool is_repeatable(const Parameter& parameter);

/// `--output` for `-o,--output`.
std::string_view long_name(const Parameter& parameter);

/// `seed` for `seed plan`.
std::string_view gate_of(const CommandText& command);

}  // namespace semproof::cli
