#pragma once

#include <cstddef>
#include <string>

namespace semproof {

/// The most that is read into memory from one file, before or after decompression.
inline constexpr std::size_t kMaxFileBytes = std::size_t{512} << 20U;

/// The bytes of a file or pipe. Throws `InputError` if it is missing, a folder, unreadable, or
/// longer than `limit`.
std::string read_file(const std::string& path, std::size_t limit = kMaxFileBytes);
std::string read_standard_input(std::size_t limit = kMaxFileBytes);

/// Both follow symbolic links. A pipe or a device counts as a file.
bool is_file(const std::string& path);
bool is_folder(const std::string& path);

/// A limit as messages give it: "512 MiB", "100 bytes".
std::string describe_size(std::size_t bytes);

}  // namespace semproof
