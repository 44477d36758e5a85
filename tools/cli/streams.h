#pragma once

#include <string_view>

namespace semproof::cli {

/// Writes to standard output. A reader that has gone (`| head`) is no error, so the exit status
/// still gives the verdict; any other failure, such as a full disk, throws InputError.
void write_output_stream(std::string_view text);

/// Writes to standard error in one piece, and ignores failure.
void write_error_stream(std::string_view text);

/// True on a terminal that shows colour, unless NO_COLOR is set.
bool output_takes_colour();

}  // namespace semproof::cli
