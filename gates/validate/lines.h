#pragma once

#include <cstddef>
#include <string>

#include "gates/judgement/judgement.h"

namespace semproof::validate {

/// Judges each line of a JSON Lines file, in batches on up to `jobs` threads, holding only a few
/// batches in memory. The result is the same for any number of jobs.
judgement::Tally judge_lines(const std::string& path, const sources::LoadedSchema& schema,
                             judgement::JudgementOptions options, bool allow_comments,
                             std::size_t jobs);

}  // namespace semproof::validate
