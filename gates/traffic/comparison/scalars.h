#pragma once

#include <optional>
#include <string>

#include "gates/traffic/comparison/answers.h"
#include "gates/traffic/comparison/body_path.h"

namespace semproof::traffic {

/// What it means that two strings, numbers or booleans differ; nothing if it is noise.
std::optional<Difference> compare_scalars(const Value& before, const Value& after,
                                          const BodyPath& path, const Answers& answers);

/// A difference at `path`. One that does not break is noise if the value there proves to vary.
Difference difference_at(const BodyPath& path, const Rule& rule, Effect effect, Level level,
                         std::string before, std::string after);

}  // namespace semproof::traffic
