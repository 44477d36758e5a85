#pragma once

#include <string>

#include "gates/traffic/session/scenario.h"

namespace semproof::traffic {

/// Turns each secret that the scenario spells out into a secret variable, such as
/// `{{ALICE_PASSWORD}}`, so that its steps can be shown and stored. It sends the same as before.
void lift_secrets(Scenario& scenario);

/// Whether a variable of the scenario is secret, by its name or by `secrets`.
bool is_secret_variable(const Scenario& scenario, const std::string& name);

/// Reads a scenario's file, or standard input for `-`, and takes the secrets of its `secrets-from`
/// if that file exists. Throws `InputError`.
Scenario load_scenario(const std::string& path);

}  // namespace semproof::traffic
