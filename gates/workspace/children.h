#pragma once

// Which process groups a fatal signal must end. Private to this folder.

#include <sys/types.h>

namespace semproof {

/// Lists a child's group for as long as it lives.
class ChildRegistration {
 public:
  explicit ChildRegistration(pid_t group);
  ChildRegistration(const ChildRegistration&) = delete;
  ChildRegistration& operator=(const ChildRegistration&) = delete;
  ~ChildRegistration();

 private:
  pid_t group_;
};

}  // namespace semproof
