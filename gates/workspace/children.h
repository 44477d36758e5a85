#pragma once

// Which process groups a fatal signal must end. Private to this folder.

#include <sys/types.h>

#include <functional>

namespace semproof {

/// Lists a child's group for as long as it lives.
class ChildRegistration {
 public:
  /// `start` starts the child and gives its id. A signal that comes meanwhile waits until the child
  /// is listed; otherwise this program would end and leave it running.
  explicit ChildRegistration(const std::function<pid_t()>& start);
  ChildRegistration(const ChildRegistration&) = delete;
  ChildRegistration& operator=(const ChildRegistration&) = delete;
  ~ChildRegistration();

  [[nodiscard]] pid_t group() const { return group_; }

 private:
  pid_t group_ = 0;
};

}  // namespace semproof
