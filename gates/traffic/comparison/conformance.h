#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ledgers/openapi/api.h"
#include "ledgers/traffic/exchange.h"
#include "validator/evaluate/explain.h"
#include "validator/schema/graph.h"

namespace semproof::traffic {

/// Holds answers to an OpenAPI description: the status, the media type, the headers and the body.
class Conformance {
 public:
  /// `load` is what `api` was read with.
  Conformance(openapi::Api api, const schema::Loader& load);

  [[nodiscard]] const openapi::Api& api() const { return api_; }

 private:
  openapi::Api api_;
  schema::Graph graph_;
};

}  // namespace semproof::traffic
