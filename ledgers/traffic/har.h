#pragma once

#include <string>
#include <vector>

#include "ledgers/traffic/exchange.h"
#include "validator/document/document.h"

namespace semproof::traffic {

bool is_har(const Value& root);

/// Reads HAR 1.1 or 1.2. Throws `InputError` for a document that is none.
std::vector<Exchange> read_har(const Document& document);

/// A response that stands alone: a body, or `{status, body, request}`.
Exchange read_lone_response(const Document& document, std::size_t index);

/// What a HAR entry holds beside its Exchange.
struct Circumstances {
  std::string started;  ///< An ISO 8601 time.
  double milliseconds = 0;
  std::string http_version;
  std::string status_text;
};

/// HAR 1.2. The two lists are of one length.
Value write_har(const std::vector<Exchange>& exchanges,
                const std::vector<Circumstances>& circumstances, std::string_view creator_version);

/// The body as it travels.
std::string bytes_of(const Body& body);

}  // namespace semproof::traffic
