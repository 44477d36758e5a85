#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace semproof {

struct InputFile {
  std::string path;
  bool named = false;  ///< By the user, rather than found in a folder.
};

/// The files that operands stand for, each once and in order: a file or `-` as it is, a glob's
/// matches, and the files of a folder for which `wanted` holds. Throws `InputError` for an operand
/// that stands for none.
std::vector<InputFile> expand_operands(const std::vector<std::string>& operands,
                                       const std::function<bool(std::string_view path)>& wanted);

/// The bytes of a file, or of standard input for `-`.
std::string read_input(const std::string& path);
/// `<stdin>` for `-`.
std::string input_name(const std::string& path);

}  // namespace semproof
