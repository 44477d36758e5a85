#include "gates/dispatch/claim.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "gates/workspace/files.h"
#include "validator/base/error.h"

namespace semproof::dispatch {

Claim::Claim(const std::string& folder, std::string_view name) {
  const std::string locks = join_path(folder, "locks");
  create_folders(locks);
  for (int serial = 1; path_.empty(); ++serial) {
    const std::string own = std::string(name) + (serial == 1 ? "" : "." + std::to_string(serial));
    const std::string file = join_path(locks, own);
    lock_ = FileDescriptor(open(file.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0666));
    if (lock_.is_open() && flock(lock_.get(), LOCK_EX | LOCK_NB) == 0) {
      path_ = join_path(folder, own);
    } else if (errno != EWOULDBLOCK) {
      throw InputError({file}, "cannot lock the file: " + describe_errno(errno));
    }
  }
}

}  // namespace semproof::dispatch
