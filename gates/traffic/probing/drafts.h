#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gates/traffic/probing/probing.h"
#include "gates/traffic/probing/seed.h"

namespace semproof::probing {

/// What a document says that an operation accepts. Its ids are still made up.
struct Draft {
  std::string route{};
  std::string path{};  ///< With its `{variables}`.
  Step least{};
  Step fullest{};  ///< With every member of the body; optional parameters are only in `fields`.
  std::vector<Step> examples{};      ///< Other valid requests.
  std::vector<Step> alternatives{};  ///< Requests that only one of the two documents allows.
  std::vector<Field> fields{};
};

/// One for each operation of either document. Those that both have are drafted from the old one.
/// Throws `InputError` for a reference that leads nowhere.
std::vector<Draft> draft_requests(const Description* before, const Description* after,
                                  const std::string& base, std::uint64_t seed);

/// What the steps put before the document's paths: `/v2` if they log in at `/v2/session` and the
/// document has `/session`. Empty if some step needs none.
std::string base_path_of(const std::vector<Step>& steps, const openapi::Api& api);

}  // namespace semproof::probing
