#pragma once

// A second opinion from valijson, which C++ consumers often validate with. It runs in a child
// process (tools/valijson), because long strings can crash it.

#include <span>
#include <string>
#include <vector>

#include "validator/finding/finding.h"
#include "validator/schema/node.h"

namespace semproof::crosscheck {

/// A document, and what semproof says of it.
struct Case {
  const Value* document = nullptr;
  bool valid = false;
  Location location{};
  std::string subject{};
};

/// Whether valijson knows this schema's draft.
bool supports(const schema::Node& schema);

/// A warning for each case on which valijson disagrees or fails. `program` is the child, which by
/// default lies beside this one. Throws `NotMeasured` if it cannot be started.
std::vector<Finding> compare(const schema::Node& schema, std::span<const Case> cases,
                             std::string program = {});

}  // namespace semproof::crosscheck
