#pragma once

#include <span>
#include <string>
#include <string_view>

#include "gates/report/report.h"
#include "schemas/embedded.h"

namespace semproof {

/// The files of batteries/, each named after its gate.
std::span<const EmbeddedFile> embedded_batteries();

namespace self_test {

/// Runs `program` on each case of a gate's battery, or of every battery for "". A battery fails
/// unless it has its minimum of cases, with one that must pass and one that must not.
Report run(std::span<const EmbeddedFile> batteries, std::string_view gate,
           const std::string& program, std::size_t jobs);

}  // namespace self_test
}  // namespace semproof
