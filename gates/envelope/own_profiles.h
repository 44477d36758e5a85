#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gates/sources/schema_set.h"
#include "ledgers/traffic/exchange.h"

namespace semproof::envelope {

/// Profiles that are a user's JSON Schema or OpenAPI description, each loaded on first use.
class OwnProfiles {
 public:
  explicit OwnProfiles(const std::vector<std::string>& allowed_paths);
  OwnProfiles(const OwnProfiles&) = delete;
  OwnProfiles& operator=(const OwnProfiles&) = delete;
  ~OwnProfiles();

  struct Checked {
    std::vector<Finding> findings{};  ///< Each has only a pointer into the body as its location.
    bool needs_json = false;          ///< Whether a body that is not JSON is a fault.
  };

  /// Throws `InputError` for a profile that is missing or broken.
  Checked check(const std::string& profile, const traffic::Exchange& exchange);

 private:
  struct Description;
  std::unique_ptr<Description> open(const std::string& profile);

  sources::SchemaSet schemas_;
  Roots roots_;
  std::map<std::string, std::unique_ptr<Description>> descriptions_;  ///< Null for a schema.
};

}  // namespace semproof::envelope
