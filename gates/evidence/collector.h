#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "gates/contracts/measurement.h"
#include "gates/evidence/evidence.h"
#include "gates/evidence/layout.h"

namespace semproof::evidence {

/// How the results of one measurement are booked.
struct Booking {
  std::string package{};  ///< The owner that semproof.yaml sets, if any.
  std::optional<bool> authorable{};
  std::string mount{};  ///< Where the measured trees lie in the repository.
};

/// Books what the measurements of a branch found to the packages that it concerns. A contract may
/// be measured twice, under the base's terms and the branch's; what both find is kept once.
class Collector {
 public:
  Collector(Evidence& evidence, const Layout& layout) : evidence_(evidence), layout_(layout) {}

  /// The package's entry in the evidence, which it gets now if it has none.
  PackageChange& package_named(const std::string& name);
  /// Without a package.json, the repository is the package.
  [[nodiscard]] std::string owner_of(const std::string& path, const Booking& booking) const;

  void add(contracts::Measurement measurement, const Booking& booking);
  /// For what stays not measured whatever is declared. `package` may be empty.
  Finding& add_unmeasured(const std::string& package, const Location& fallback, const Error& error);
  /// The package `from` no longer ships the contracts beside `path`.
  void add_move(const std::string& path, const std::string& from, const std::string& to);

  /// What was read and what was not, by paths in the repository.
  [[nodiscard]] const contracts::Measurement& account() const { return account_; }
  /// The owner of a file as it was measured, or else by where it lies; empty if there is none.
  [[nodiscard]] std::string package_of(const std::string& path) const;

 private:
  void add_subject(Subject subject, const std::string& package);
  void add_findings(std::vector<Finding> findings);

  Evidence& evidence_;
  const Layout& layout_;
  contracts::Measurement account_;
  std::map<std::string, std::string> package_by_file_;
  std::map<std::pair<std::string, std::string>, std::size_t> subject_places_;
  std::map<std::string, std::size_t> finding_places_;
  std::set<std::pair<std::string, std::string>> moves_;
};

}  // namespace semproof::evidence
