#pragma once

#include <map>
#include <string>
#include <vector>

#include "gates/traffic/probing/drafts.h"
#include "gates/traffic/probing/runner.h"

namespace semproof::probing {

/// What seeds are made from.
struct Sources {
  const traffic::Scenario& scenario;
  std::map<std::string, std::size_t> login_positions;  ///< From `cast_identities`.
  std::vector<Draft> drafts;
  const openapi::Api* api = nullptr;  ///< Names the routes of the scenario's steps.
};

/// Logs in, and gives the runner a seed for each kind of step and each operation. For an operation
/// it tries ids and values from earlier answers, other identities and earlier writes until a
/// request is accepted. Throws `NotMeasured` if the main login fails, or if the servers share their
/// state.
void sow(const Sources& sources, Runner& runner, Panel& panel, const Examiner& examiner,
         Logbook& logbook);

/// Whether the step looks as if it ended its sender's session.
bool is_logout(const Step& step);

}  // namespace semproof::probing
