// Debian 12's static libstdc++ and libarchive call two functions that came with glibc 2.36. With
// these in their place, the self-contained program also starts on 2.35, as Ubuntu 22.04 has it.

#include <sys/random.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved.
extern "C" void arc4random_buf(void* buffer, std::size_t size) noexcept {
  for (std::size_t filled = 0; filled < size;) {
    const ssize_t count = getrandom(static_cast<char*>(buffer) + filled, size - filled, 0);
    if (count < 0 && errno != EINTR) {
      std::abort();  // As glibc's does: its callers cannot be told of a failure.
    }
    filled += count < 0 ? 0 : static_cast<std::size_t>(count);
  }
}

extern "C" std::uint32_t arc4random() noexcept {
  std::uint32_t number = 0;
  arc4random_buf(&number, sizeof number);
  return number;
}
