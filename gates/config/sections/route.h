#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gates/workspace/glob.h"

namespace semproof {

class Setting;

/// Requests such as `POST /data/*/batch`, `/parcels/{id}` or `/**`.
struct RoutePattern {
  std::string method{};        ///< Empty for any.
  std::optional<Glob> path{};  ///< Nothing for any.

  [[nodiscard]] bool matches(std::string_view request_method, std::string_view request_path) const;

  /// From text that is no part of semproof.yaml. Throws `InputError`.
  static RoutePattern parse(const std::string& route);
  /// One that is absent matches every request.
  static RoutePattern read(const Setting& route);
};

}  // namespace semproof
