#pragma once

#include <stdexcept>
#include <string>

#include "validator/base/location.h"

namespace semproof {

/// Stops a gate before it has a verdict. `what()` reads `file:line:column: cause`.
class Error : public std::runtime_error {
 public:
  Error(Location location, std::string cause, std::string remedy = {});

  [[nodiscard]] const Location& location() const { return location_; }
  [[nodiscard]] const std::string& cause() const { return cause_; }
  /// What the user can do about it; may be empty.
  [[nodiscard]] const std::string& remedy() const { return remedy_; }

 private:
  Location location_;
  std::string cause_;
  std::string remedy_;
};

/// Wrong usage or unreadable input: exit status 2.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The input is past a stated limit, so it was not read to the end and may well be valid.
class LimitError : public InputError {
 public:
  using InputError::InputError;
};

/// A prerequisite is missing, so nothing can be said either way: exit status 3.
class NotMeasured : public Error {
 public:
  using Error::Error;
};

}  // namespace semproof
