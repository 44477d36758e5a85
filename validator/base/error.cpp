#include "validator/base/error.h"

#include <string>
#include <utility>

namespace semproof {
namespace {

std::string describe(const Location& location, const std::string& cause) {
  const std::string place = to_string(location);
  return place.empty() ? cause : place + ": " + cause;
}

}  // namespace

Error::Error(Location location, std::string cause, std::string remedy)
    : std::runtime_error(describe(location, cause)),
      location_(std::move(location)),
      cause_(std::move(cause)),
      remedy_(std::move(remedy)) {}

}  // namespace semproof
