#pragma once

#include <vector>

#include "gates/config/branch.h"
#include "gates/config/sections/waivers.h"
#include "validator/base/date.h"
#include "validator/finding/finding.h"

namespace semproof::policy {

/// The `waivers` of semproof.yaml.
class Waivers {
 public:
  Waivers(const Branch& branch, Date today);

  /// Gives each finding that a sound waiver names its reason. A promise makes it `restored`.
  void apply(std::vector<Finding>& findings);
  /// The waivers that have expired, matched nothing so far, or cite a promise in vain.
  [[nodiscard]] std::vector<Finding> faults() const;

 private:
  struct Waiver {
    WaiverEntry entry;
    bool expired = false;
    bool used = false;
    std::string unfounded{};
  };

  std::vector<Waiver> waivers_;
};

}  // namespace semproof::policy
