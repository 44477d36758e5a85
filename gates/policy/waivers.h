#pragma once

#include <string>
#include <vector>

#include "gates/config/config.h"
#include "gates/config/sections/waivers.h"
#include "validator/base/date.h"
#include "validator/finding/finding.h"

namespace semproof::policy {

/// One entry of `waivers`, and what has become of it in this run.
struct Waiver {
  WaiverEntry entry;
  bool is_expired = false;
  std::string unfounded{};  ///< Why its promise does not support it; empty if it does.
  std::string ended{};      ///< What ended it, such as "v1.2.0 was released"; empty until then.
  std::string matched{};    ///< The message of the finding that it names; empty if there is none.

  [[nodiscard]] bool holds() const { return !is_expired && unfounded.empty() && ended.empty(); }
};

/// The `waivers` of semproof.yaml.
class Waivers {
 public:
  Waivers(const Config& config, Date today);

  /// A promise counts only if its file is among those that were there before the change.
  void require_promises(const FileTree& published);
  /// Ends the waivers of this fingerprint that the configuration had already when `event` happened.
  void spend(const std::string& print, const Config& earlier, const std::string& event);

  /// Gives each finding that a sound waiver names its reason. A promise makes it `restored`. With a
  /// `folder`, a finding is also known by the fingerprint that it would have if its files lay
  /// there.
  void apply(std::vector<Finding>& findings, const std::string& folder = {});

  [[nodiscard]] const std::vector<Waiver>& all() const { return waivers_; }
  /// A finding for each waiver that names a finding and does not hold.
  [[nodiscard]] std::vector<Finding> refusals() const;

 private:
  std::vector<Waiver> waivers_;
};

/// Whether the configuration has this very waiver, with the same reason, date and promise.
bool has_waiver(const Config& config, const WaiverEntry& entry);

/// "the waiver 9f2c51d07be4 ...", at its place in the configuration.
Finding finding_about(const Waiver& waiver, const Rule& rule, std::string_view what);

}  // namespace semproof::policy
