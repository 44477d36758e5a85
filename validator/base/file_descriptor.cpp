#include "validator/base/file_descriptor.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "validator/base/error.h"
#include "validator/base/text_position.h"
#include "validator/base/utf8.h"

namespace semproof {

FileDescriptor FileDescriptor::open_for_reading(const std::string& path) {
  if (path.find('\0') != std::string::npos) {
    throw InputError({}, "a file name holds a NUL character");
  }
  FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file.is_open() || fstat(file.get(), &status) != 0) {
    const int error = errno;
    throw InputError(in_file(path), error == ENOENT
                                        ? "no such file"
                                        : "cannot read the file: " + describe_errno(error));
  }
  if (S_ISDIR(status.st_mode)) {
    throw InputError(in_file(path), "this is a folder, not a file");
  }
  return file;
}

void FileDescriptor::close() {
  if (is_open()) {
    ::close(release());
  }
}

std::string describe_errno(int error) {
  return to_lower_ascii(std::generic_category().message(error));
}

}  // namespace semproof
