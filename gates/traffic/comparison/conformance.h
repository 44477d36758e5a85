#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "ledgers/openapi/api.h"
#include "ledgers/traffic/exchange.h"
#include "validator/evaluate/explain.h"
#include "validator/schema/graph.h"

namespace semproof::traffic {

/// One way in which an answer departs from its description.
struct Breach {
  enum class Kind : std::uint8_t { kOperation, kStatus, kMediaType, kHeader, kBody };
  Kind kind = Kind::kBody;
  std::string message{};
  std::string place{};    ///< A pointer into the body, or the name of a header.
  std::string keyword{};  ///< Of the schema, for a body.
};

/// What a description says of one answer.
struct Described {
  std::vector<Breach> breaches{};      ///< All but those of the body.
  const schema::Node* body = nullptr;  ///< The schema of a JSON body, if there is one.
  bool declares_content = false;       ///< Whether the answer should have a body.
};

/// Holds answers to an OpenAPI description: the status, the media type, the headers and the body.
class Conformance {
 public:
  /// `load` is what `api` was read with.
  Conformance(openapi::Api api, const schema::Loader& load);

  [[nodiscard]] const openapi::Api& api() const { return api_; }

  /// `operation` is that of the request, or null. Throws `InputError` for a broken schema.
  Described describe(const Exchange& exchange, const openapi::Operation* operation);
  /// The same with the breaches of the body, whose formats are asserted.
  std::vector<Breach> breaches(const Exchange& exchange, const openapi::Operation* operation);

  /// A response need not have what is `writeOnly`, and must not.
  static const evaluate::Reading& as_response();

 private:
  const schema::Node& schema_of(const openapi::Part& part);
  void check_headers(const Exchange& exchange, const openapi::Message& response,
                     std::vector<Breach>& breaches);

  openapi::Api api_;
  schema::Graph graph_;
  std::map<const Value*, const schema::Node*> schemas_;
};

}  // namespace semproof::traffic
