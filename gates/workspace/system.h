#pragma once

// What POSIX leaves out, or what Linux does better. Each function has a Linux body and a portable
// one. Other systems get the portable one, and so does Linux under SEMPROOF_PORTABLE, which is how
// the tests run it.

#include <sys/types.h>

#include <array>
#include <cstddef>
#include <mutex>
#include <string>
#include <vector>

#include "validator/base/file_descriptor.h"

namespace semproof::os {

/// Whether the portable bodies were compiled.
bool is_portable();

/// How many cores this process may use; at least 1.
std::size_t usable_cores();
/// The path of the running executable.
std::string executable_path();
/// A text that changes when the file or folder appears or goes, or the file is written.
std::string stamp_of(const std::string& path);
/// Each variable, as `NAME=VALUE`.
std::vector<std::string> environment();

// No child inherits what these open. After a failure the descriptors are closed, and `errno` says
// why.
std::array<FileDescriptor, 2> open_pipe();
std::array<FileDescriptor, 2> open_socket_pair();
FileDescriptor open_tcp_socket();

/// Hold it while starting a child. Where a descriptor is opened in one step and kept from children
/// in a second, it stops a child from starting in between.
std::unique_lock<std::mutex> lock_descriptors();

/// A descriptor that becomes readable when the child ends; closed where there is no such thing.
FileDescriptor watch_child(pid_t child);

/// Has the system acknowledge what has arrived on a TCP socket at once, where it can be asked to.
void acknowledge_now(int socket);

}  // namespace semproof::os
