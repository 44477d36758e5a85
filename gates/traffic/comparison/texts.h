#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gates/traffic/comparison/answers.h"
#include "gates/traffic/comparison/difference.h"

namespace semproof::traffic {

/// What differs between two bodies of NDJSON, server-sent events or CSV, which are lists of rows.
/// Nothing for other bodies.
std::optional<std::vector<Difference>> compare_series(const Answers& answers);

/// What differs between two bodies that are not both JSON. Text is compared line by line.
std::vector<Difference> compare_texts(const Answers& answers);

/// Two texts in quotes, each cut down to the part around the first place where they differ.
std::pair<std::string, std::string> excerpts(std::string_view before, std::string_view after);

}  // namespace semproof::traffic
