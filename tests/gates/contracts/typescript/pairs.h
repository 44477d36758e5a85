#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/support/sandbox.h"

namespace semproof::testing {

/// Contents by path.
using Files = std::map<std::string, std::string>;

/// What one report says of one package.
struct Judgement {
  Value change;
  std::vector<Value> findings;

  /// "major", "minor", "patch" (for none too), or "unknown" if a break may be hidden.
  [[nodiscard]] std::string level() const;
  /// "ts-member-removed Options.retry" for each finding.
  [[nodiscard]] std::set<std::string> summary() const;
};

using Judgements = std::map<std::string, Judgement>;

/// Many small packages with two sides each. They are compared as one workspace, since starting the
/// compiler takes longer than any of them does.
class Pairs {
 public:
  Pairs();

  /// Names the package in its package.json, which is made up if there is none.
  void add(const std::string& name, const Files& before, const Files& after);

  [[nodiscard]] Judgements compare(const std::vector<std::string>& options = {}) const;
  [[nodiscard]] Judgements compare_swapped() const;

  /// Has the compiler's own command check each witness against each side. Fails the test unless
  /// one side takes it and the other refuses it. Returns how many there were.
  [[nodiscard]] std::size_t confirm(const Judgements& judgements) const;
  /// The names of the modules that the compiler refuses beside the packages of `side`.
  [[nodiscard]] std::set<std::string> refused(const std::string& side, const Files& modules) const;

 private:
  [[nodiscard]] Judgements run(std::vector<std::string> arguments) const;

  Sandbox sandbox_;
};

}  // namespace semproof::testing
