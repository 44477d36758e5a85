#include "gates/traffic/comparison/conformance.h"

namespace semproof::traffic {

Conformance::Conformance(openapi::Api api, const schema::Loader& load)
    : api_(std::move(api)), graph_({.dialect = api_.dialect, .lenient = true, .loader = load}) {}

}  // namespace semproof::traffic
