#pragma once

#include <string>

#include "gates/report/report.h"
#include "gates/traffic/session/player.h"

namespace semproof::record {

/// The `record` gate. `output` is written only if every request was answered.
Report run(const std::string& scenario_path, const std::string& output, traffic::Setting setting);

}  // namespace semproof::record
