#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gates/evidence/collector.h"
#include "gates/evidence/entries.h"
#include "gates/sources/reference_memo.h"
#include "gates/sources/sides.h"

namespace semproof::evidence {

inline constexpr std::string_view kNameYourContracts =
    "name your contracts under `contracts` in semproof.yaml; one that is built needs `generate`";

/// Measures selections of one branch. They share its parsed documents, and what is known of where
/// references lead.
class Gauge {
 public:
  /// `contracts` are the branch's own.
  Gauge(const Evidence& evidence, const Collector& collector, const Request& request,
        const std::vector<Contract>& contracts);

  [[nodiscard]] const Request& request() const { return request_; }
  /// The branch's own two sides.
  sources::Sides& committed() { return committed_; }
  /// The files that have so far turned out to be only parts of an API description.
  [[nodiscard]] const std::set<std::string>& pieces() const { return pieces_; }

  /// Leaves out the packages that the request does not take.
  contracts::Measurement measure(sources::Sides& sides, contracts::Selection selection,
                                 const ContractEntry& entry);
  /// Keeps what was learnt about unchanged files for the next run.
  void remember() const { memo_.save(); }

 private:
  [[nodiscard]] contracts::Options options_for(const ContractEntry& entry) const;

  const Branch& branch_;
  const Collector& collector_;
  const Request& request_;
  sources::Sides committed_;
  sources::ReferenceMemo memo_;
  sources::RepositoryReach reach_;
  std::set<std::string> pieces_;
};

}  // namespace semproof::evidence
