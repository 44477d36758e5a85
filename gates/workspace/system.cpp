#include "gates/workspace/system.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "gates/workspace/files.h"

#if defined(__linux__) && !defined(SEMPROOF_PORTABLE)
#define SEMPROOF_USES_LINUX
#include <sched.h>
#include <sys/syscall.h>
#endif

#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>

#include <climits>
#endif

namespace semproof::os {
namespace {

using Ends = std::array<int, 2>;

std::array<FileDescriptor, 2> own(const Ends& ends) {
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

}  // namespace

// These three have no portable spelling.
#ifdef __APPLE__

std::string executable_path() {
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  return _NSGetExecutablePath(path.data(), &size) == 0 ? real_path(path.data()) : "";
}

static char** variables() { return *_NSGetEnviron(); }

static timespec change_time(const struct stat& status) { return status.st_ctimespec; }

#else

std::string executable_path() { return real_path("/proc/self/exe"); }

static char** variables() { return environ; }

static timespec change_time(const struct stat& status) { return status.st_ctim; }

#endif

std::string stamp_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) {
    return "";
  }
  if (!S_ISREG(status.st_mode)) {
    return std::to_string(status.st_ino);
  }
  const timespec changed = change_time(status);
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, changed.tv_sec, changed.tv_nsec);
}

std::vector<std::string> environment() {
  std::vector<std::string> entries;
  for (char** entry = variables(); *entry != nullptr; ++entry) {
    entries.emplace_back(*entry);
  }
  return entries;
}

#ifdef SEMPROOF_USES_LINUX

bool is_portable() { return false; }

// A container is often allowed only some of the machine's cores.
std::size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::max(1, CPU_COUNT(&cores)) : 1;
}

std::array<FileDescriptor, 2> open_pipe() {
  Ends ends{-1, -1};
  return own(pipe2(ends.data(), O_CLOEXEC) == 0 ? ends : Ends{-1, -1});
}

std::array<FileDescriptor, 2> open_socket_pair() {
  Ends ends{-1, -1};
  return own(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? ends
                                                                                  : Ends{-1, -1});
}

FileDescriptor open_tcp_socket() {
  return FileDescriptor(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
}

std::unique_lock<std::mutex> lock_descriptors() { return {}; }

FileDescriptor watch_child(pid_t child) {
  return FileDescriptor(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
}

void acknowledge_now(int socket) {
  const int on = 1;
  setsockopt(socket, IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
}

#else

namespace {

int kept_from_children(int descriptor) {
  if (descriptor >= 0) {
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  }
  return descriptor;
}

std::array<FileDescriptor, 2> own_if(bool is_open, const Ends& ends) {
  return own(is_open ? Ends{kept_from_children(ends[0]), kept_from_children(ends[1])}
                     : Ends{-1, -1});
}

}  // namespace

bool is_portable() { return true; }

std::size_t usable_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

std::array<FileDescriptor, 2> open_pipe() {
  const std::unique_lock lock = lock_descriptors();
  Ends ends{};
  return own_if(pipe(ends.data()) == 0, ends);
}

std::array<FileDescriptor, 2> open_socket_pair() {
  const std::unique_lock lock = lock_descriptors();
  Ends ends{};
  return own_if(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0, ends);
}

FileDescriptor open_tcp_socket() {
  const std::unique_lock lock = lock_descriptors();
  return FileDescriptor(kept_from_children(socket(AF_INET, SOCK_STREAM, 0)));
}

std::unique_lock<std::mutex> lock_descriptors() {
  static std::mutex mutex;
  return std::unique_lock(mutex);
}

FileDescriptor watch_child(pid_t /*child*/) { return FileDescriptor(); }

void acknowledge_now(int /*socket*/) {}

#endif

}  // namespace semproof::os
