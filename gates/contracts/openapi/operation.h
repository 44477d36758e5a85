#pragma once

#include <vector>

#include "gates/contracts/openapi/lifecycle.h"
#include "gates/contracts/openapi/pairing.h"
#include "gates/contracts/openapi/payloads.h"
#include "gates/contracts/openapi/same_files.h"
#include "gates/contracts/openapi/unread.h"

namespace semproof::contracts {

/// What the operations of one pair of API descriptions are judged with.
struct ApiJudges {
  ApiJudges(openapi::Api& before, openapi::Api& after, const Options& options,
            std::array<Describe, 2> describe, SameFiles* same_files);

  /// How a schema is weighed if the API's clients write it, or else read it.
  [[nodiscard]] causes::Options weighing(causes::Options given, bool is_input) const;
  /// Names the setting that would excuse a finding, where there is one.
  void hint_at_tolerance(std::vector<Finding>& findings, bool is_input) const;

  openapi::Api& before;
  openapi::Api& after;
  const Options& options;
  SameFiles* same_files;  ///< May be null.
  bool has_tolerant_clients;
  PayloadJudge payloads;
  Lifecycle lifecycle;
  TextComparer texts;
};

/// What a change does to one operation, which may be new or gone. Each message starts with the
/// operation's name.
std::vector<Finding> compare_operation(const OperationPair& pair, ApiJudges& judges);

}  // namespace semproof::contracts
