#include "gates/config/sections/route.h"

#include "gates/config/setting.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof {

namespace {

/// `{id}` and `:id` stand for any one segment, while `{a,b}` is a glob's choice.
std::string_view as_glob(std::string_view segment) {
  const bool is_parameter =
      (segment.starts_with('{') && !contains(segment, ",")) || segment.starts_with(':');
  return is_parameter ? "*" : segment;
}

}  // namespace

bool RoutePattern::matches(std::string_view request_method, std::string_view request_path) const {
  return (method.empty() || method == request_method) && (!path || path->matches(request_path));
}

RoutePattern RoutePattern::parse(const std::string& route) {
  const std::vector<std::string_view> parts = words(route);
  if (parts.empty() || parts.size() > 2 || !parts.back().starts_with('/')) {
    throw InputError({}, "`" + route + "` is no route", "write it as `POST /reset` or `/admin/**`");
  }
  return {.method = std::string(parts.size() > 1 && parts.front() != "*" ? parts.front() : ""),
          .path = Glob(join(mapped(split(parts.back(), '/'), as_glob), "/"))};
}

RoutePattern RoutePattern::read(const Setting& route) {
  const std::vector<std::string_view> parts = words(route.value().as_string());
  if (parts.empty()) {
    return {};
  }
  return {.method = std::string(parts.size() > 1 && parts.front() != "*" ? parts.front() : ""),
          .path = route.glob(join(mapped(split(parts.back(), '/'), as_glob), "/"))};
}

}  // namespace semproof
