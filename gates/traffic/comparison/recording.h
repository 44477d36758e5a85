#pragma once

#include <string>
#include <utility>
#include <vector>

#include "ledgers/traffic/identifiers.h"
#include "validator/document/document.h"

namespace semproof::traffic {

/// A HAR file, with its secrets redacted.
struct Recording {
  Recording() = default;
  /// Throws `InputError` for a document that is no HAR.
  explicit Recording(const Document& document);

  std::string file;
  std::vector<Exchange> exchanges;
  Identifiers identifiers;
  /// Whether `record` wrote it. Only then is an entry's comment the name of a step.
  bool is_own = false;
};

/// Either is null for an exchange that has no partner.
using Pair = std::pair<const Exchange*, const Exchange*>;

/// Pairs by step name, else by method, path shape, query and body, in order. Another tool's comment
/// only helps to pair requests for one route. Static assets are left out. The result is in the
/// order of `after`, and then of what only `before` has.
std::vector<Pair> pair_exchanges(const Recording& before, const Recording& after);

}  // namespace semproof::traffic
