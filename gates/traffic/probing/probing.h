#pragma once

// Asks two builds of a server what nobody thought to ask, with the old build as the oracle.
//
//   seeding       finds a request that is accepted for each step and each operation
//   exploration   varies those, and notes each difference as a suspect
//   confirmation  shrinks a suspect to a few steps, and plays them on fresh servers
//
// docs/probe.md gives the method and its limits.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gates/config/config.h"
#include "gates/report/report.h"
#include "gates/traffic/session/scenario.h"
#include "ledgers/openapi/api.h"

namespace semproof::probing {

/// An OpenAPI document, and how to find the files that it refers to.
struct Description {
  openapi::Api api;
  schema::Loader load;

  /// References may read the file's folder, its repository and `root`. Throws `InputError`.
  static Description read(const std::string& path, const std::string& root = {});
};

/// One side: a server that is running at `url`, or else one that is started in `folder`.
struct Build {
  std::string url{};
  std::string folder{};
  std::optional<traffic::Server> server{};
  std::optional<Description> description{};
};

inline constexpr std::size_t kDefaultRequests = 6000;
inline constexpr double kDefaultSeconds = 900;

struct Options {
  /// The most that one server gets. If set, random variations use up what the plan leaves of it.
  std::optional<std::size_t> requests{};
  std::uint64_t seed = 1;
  double time_limit_seconds = kDefaultSeconds;
  std::vector<std::string> allowed_hosts{};
  std::vector<std::string> excluded{};  ///< Beside those of the scenario.
  bool strict = false;                  ///< Whether any other value breaks too.
  bool require_coverage = false;  ///< Whether an operation that is not covered is not measured.
  bool no_exec = false;
  bool dry_run = false;  ///< Only checks the scenario, the documents and the URLs.
  std::function<void(std::string_view)> progress{};
};

struct Probed {
  Report report;  ///< Without a verdict.
  /// The steps of every witness. It holds no secret, and `record` can play it.
  traffic::Scenario witnesses;
};

/// Throws `InputError` for a host that is not allowed, before anything is started or sent, and
/// `NotMeasured` if a server does not start or the main identity cannot log in.
Probed probe(traffic::Scenario scenario, const Build& before, const Build& after,
             const Config& config, const Options& options);

}  // namespace semproof::probing
