#pragma once

// Well-known kinds of contract that semproof does not compare. They are recognised so that a change
// to one is reported as not measured, rather than passed over.

#include <string_view>

#include "validator/document/value.h"

namespace semproof::contracts {

// Each gives the format's name, as in "a Kubernetes CRD", or "" if it is none of them.

/// By the extension alone, as for `.proto`.
std::string_view foreign_by_name(std::string_view path);
/// Whether the text of a file with such a name declares a contract. A `.graphql` file may hold only
/// a client's queries.
bool declares_foreign(std::string_view path, std::string_view text);
std::string_view foreign_document(const Value& root);

}  // namespace semproof::contracts
