#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "validator/finding/rule.h"

namespace semproof::traffic {

/// Something that may turn out to differ between any two runs of one build.
struct Topic {
  enum class Kind : std::uint8_t {
    kValue,   ///< Of a field or a header.
    kOrder,   ///< Of a list, and with it which rows a page has.
    kLength,  ///< Of a list.
    kFormat,  ///< Of a field.
  };
  Kind kind = Kind::kValue;
  std::string name{};

  friend auto operator<=>(const Topic&, const Topic&) = default;
};

/// What a difference amounts to if the old build was recorded only once.
enum class WithoutRepeat : std::uint8_t { kTheSame, kAnotherValue, kNoise };

/// One way in which the new answer to a request differs from the old one.
struct Difference {
  const Rule* rule = nullptr;
  Effect effect = Effect::kSemantic;
  Level level = Level::kMinor;
  std::string pointer{};  ///< In the body, with `*` for an index.
  std::string what{};     ///< The field's name, or another short name of the cause.
  std::string before{};
  std::string after{};
  std::string place{};   ///< The pointer with its indexes, in the old body if it has the place.
  std::string route{};   ///< `GET /orders/{id}`.
  std::string reason{};  ///< What the two values do not show: "seconds became milliseconds".
  /// The difference is noise if any of these is. Between two runs of the old build, it shows that
  /// the first one is.
  std::vector<Topic> topics{};
  WithoutRepeat without_repeat = WithoutRepeat::kTheSame;
};

}  // namespace semproof::traffic
