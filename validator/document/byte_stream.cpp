#include "validator/document/byte_stream.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <utility>

#include "validator/base/error.h"
#include "validator/base/file_descriptor.h"
#include "validator/base/text_position.h"

namespace semproof {

ByteStream ByteStream::over(std::string_view bytes) {
  return ByteStream([bytes](char* into, std::size_t room) mutable {
    const std::size_t count = bytes.copy(into, room);
    bytes.remove_prefix(count);
    return count;
  });
}

ByteStream ByteStream::open(const std::string& path, std::string name) {
  const auto file = std::make_shared<FileDescriptor>(
      path == "-" ? FileDescriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0))
                  : FileDescriptor::open_for_reading(path));
  return ByteStream([file, name = std::move(name)](char* into, std::size_t room) {
    while (true) {
      if (const ssize_t count = ::read(file->get(), into, room); count >= 0) {
        return static_cast<std::size_t>(count);
      }
      if (errno != EINTR) {
        throw InputError(in_file(name), "cannot read the file: " + describe_errno(errno));
      }
    }
  });
}

std::string_view ByteStream::peek(std::size_t count) {
  constexpr std::size_t kPieceBytes = std::size_t{1} << 14U;
  while (peeked_.size() - start_ < count) {
    peeked_.erase(0, std::exchange(start_, 0));
    const std::size_t held = peeked_.size();
    peeked_.resize(held + kPieceBytes);
    peeked_.resize(held + producer_(peeked_.data() + held, kPieceBytes));
    if (peeked_.size() == held) {
      break;
    }
  }
  return std::string_view(peeked_).substr(start_);
}

std::size_t ByteStream::read(char* into, std::size_t room) {
  if (start_ == peeked_.size()) {
    return producer_(into, room);
  }
  const std::size_t count = peeked_.copy(into, room, start_);
  skip(count);
  return count;
}

}  // namespace semproof
