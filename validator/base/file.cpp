#include "validator/base/file.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string_view>

#include "validator/base/error.h"
#include "validator/base/file_descriptor.h"
#include "validator/base/text_position.h"

namespace semproof {
namespace {

[[noreturn]] void refuse_size(std::string_view name, std::size_t limit) {
  throw LimitError(in_file(name), "the file is larger than the limit of " + describe_size(limit),
                   "split it, or save its records as JSON Lines, which is read line by line");
}

std::string read_all(int descriptor, std::string_view name, std::size_t limit) {
  constexpr std::size_t kFirstPipeRead = 4096;
  struct stat status{};
  const bool sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
  const std::size_t expected = sized ? static_cast<std::size_t>(status.st_size) : kFirstPipeRead;
  if (sized && expected > limit) {
    refuse_size(name, limit);
  }
  std::string bytes(expected + 1, '\0');  // The spare byte lets the end show without growing.
  for (std::size_t filled = 0;;) {
    const ssize_t count = read(descriptor, bytes.data() + filled, bytes.size() - filled);
    if (count == 0) {
      bytes.resize(filled);
      return bytes;
    }
    if (count < 0 && errno != EINTR) {
      throw InputError(in_file(name), "cannot read the file: " + describe_errno(errno));
    }
    filled += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    if (filled > limit) {
      refuse_size(name, limit);
    }
    if (filled == bytes.size()) {
      bytes.resize(std::min(filled * 2, limit) + 1);
    }
  }
}

}  // namespace

std::string read_file(const std::string& path, std::size_t limit) {
  return read_all(FileDescriptor::open_for_reading(path).get(), path, limit);
}

std::string read_standard_input(std::size_t limit) {
  return read_all(STDIN_FILENO, "<stdin>", limit);
}

bool is_file(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && !S_ISDIR(status.st_mode);
}

bool is_folder(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

std::string describe_size(std::size_t bytes) {
  constexpr std::size_t kMebibyte = std::size_t{1} << 20U;
  return bytes != 0 && bytes % kMebibyte == 0 ? fmt::format("{} MiB", bytes / kMebibyte)
                                              : fmt::format("{} bytes", bytes);
}

}  // namespace semproof
