#pragma once

#include <cstdint>
#include <string>

#include "validator/finding/rule.h"

namespace semproof::traffic {

/// One way in which the new answer to a request differs from the old one.
struct Difference {
  const Rule* rule = nullptr;
  Effect effect = Effect::kSemantic;
  Level level = Level::kMinor;
  std::string pointer{};  ///< In the body, with `*` for an index.
  std::string what{};     ///< The field's name, or another short name of the cause.
  std::string before{};
  std::string after{};
  std::string place{};  ///< The pointer with its indexes, in the old body if it has the place.
  std::string route{};  ///< `GET /orders/{id}`.
  std::string topic{};  ///< Under which name the grader remembers that this is noise.
};

}  // namespace semproof::traffic
