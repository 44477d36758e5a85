#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "ledgers/openapi/api.h"
#include "ledgers/openapi/fields.h"

namespace semproof::openapi {

/// Lets a second description take over responses that were read for the first.
struct CommonResponses {
  /// Whether the references of this file, at any remove, lead to the same for both.
  std::function<bool(const std::shared_ptr<const Document>&)> is_common;
  std::unordered_map<const Value*, Response> by_source{};
};

/// Reads what travels in an operation: parameters, bodies and responses. Each function follows a
/// reference first, and throws `InputError` for a part that is no object.
class MessageReader {
 public:
  MessageReader(const Api& api, CommonResponses* common)
      : references_(*api.references), is_swagger_(api.is_swagger()), common_(common) {}

  /// Adds one of a list of `parameters`, in place of any with its name. Returns its key, which is
  /// empty if it is to be ignored. `variables` are those of the path, in order.
  std::string add_parameter(const Part& given, const std::vector<std::string>& variables,
                            Parameters& into) const;
  [[nodiscard]] Parameter header(const Part& given, const std::string& name) const;
  [[nodiscard]] Media media(const Part& given) const;
  /// `object` is a request's body or a response.
  [[nodiscard]] Message message(const Part& given, Object object) const;
  Response response(const Part& given);

 private:
  [[nodiscard]] Parameter parameter(const Part& source, std::string place, std::string name) const;
  void add_headers(const Part& holder, const std::string& part, Parameters& into,
                   Unread& unread) const;
  void add_encodings(const Part& holder, const std::string& prefix, Media& into) const;
  void add_encoding(const Part& encoding, const std::string& part, Media& into) const;

  References& references_;
  bool is_swagger_;
  CommonResponses* common_;  ///< May be null.
  std::unordered_map<const Value*, Response> responses_;
};

}  // namespace semproof::openapi
