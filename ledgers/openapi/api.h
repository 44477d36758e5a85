#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ledgers/openapi/part.h"
#include "ledgers/openapi/references.h"
#include "ledgers/openapi/servers.h"
#include "validator/schema/graph.h"

namespace semproof::openapi {

/// How the parts of a form or of a multipart body are written, without what is the default:
/// "photo contentType" is "image/png".
using Encoding = std::map<std::string, Value>;

/// A parameter, or a header of a response or of a body's part.
struct Parameter {
  Part source;
  std::string place{};  ///< "path", "query", "querystring", "header" or "cookie".
  std::string name{};
  bool required = false;
  Part schema{};
  std::string style{};  ///< With its default; the media type, if it has `content`.
  bool explode = false;
  std::string fault{};  ///< What cannot be read in it.
  std::string part{};   ///< For a header of a body's part: which part.
  Encoding encoding{};  ///< That of its `content`.
  Unread unread{};
};

/// By place and name, with a header's name in lower case and a path variable's replaced by its
/// index.
using Parameters = std::map<std::string, Parameter>;

struct Media {
  Part source;
  Part schema{};
  Part item_schema{};  ///< For each item of a stream, such as a line of JSONL.
  Encoding encoding{};
  Parameters headers{};  ///< Of its parts.
  Unread unread{};
};

/// A request's body, or a response.
struct Message {
  Part source{};
  bool required = false;
  std::map<std::string, Media> content{};  ///< By media type, in lower case and without spaces.
  Parameters headers{};
  Unread unread{};
};

/// Many operations may refer to one response, which is then read once. Never null.
using Response = std::shared_ptr<const Message>;

/// A kind of credentials.
struct Scheme {
  std::string means;     ///< How they are got or sent: "HTTP bearer", "oauth2 password".
  std::string name{};    ///< Only where an issuer tells two of one means apart.
  std::string issuer{};  ///< The URL that gives them out.

  /// A scheme may change its name or its address, but with both it is another.
  [[nodiscard]] bool is(const Scheme& other) const {
    return means == other.means && (name == other.name || issuer == other.issuer);
  }
  friend auto operator<=>(const Scheme&, const Scheme&) = default;
};

/// One way to be let in: each scheme, with its scopes.
using Requirement = std::map<Scheme, std::set<std::string>>;

struct Operation {
  Part source;
  std::string name{};    ///< "GET /parcels/{id}", "webhook POST shipped".
  std::string method{};  ///< "ANY" for `x-amazon-apigateway-any-method`.
  std::string path{};
  bool reversed = false;  ///< Whether the API's owner sends the request.
  Parameters parameters{};
  Message body{};
  std::map<std::string, Response> responses{};  ///< By "200", "4XX" or "default".
  std::vector<std::string> servers{};           ///< Its own or its path's, if it has any.
  std::vector<Requirement> security{};          ///< Never empty; an empty one lets anyone in.
  /// Where it is served: its own servers, its path's or the description's. Never null or empty.
  std::shared_ptr<const std::vector<Address>> addresses =
      std::make_shared<const std::vector<Address>>(1);
  std::string shape{};     ///< The path without its variables' names: "/parcels/{}".
  std::string parent{};    ///< For a callback: the key of the operation that it belongs to.
  std::string callback{};  ///< For a callback: its name.
  Unread unread{};

  /// Whether clients call it at a path, which is not so for a webhook or a callback.
  [[nodiscard]] bool is_served() const { return !reversed && parent.empty(); }
};

/// By method and path shape, so that a renamed variable makes no difference.
using Operations = std::map<std::string, Operation>;

/// What a security scheme says beside its `Scheme`s.
struct SchemeDetails {
  Part source;
  std::map<std::string, std::string> facts{};  ///< "password refreshUrl" is "/refresh".
  Unread unread{};
};

/// OpenAPI 3.0, 3.1 or 3.2, or Swagger 2.0.
struct Api {
  Part root;
  schema::Dialect dialect = schema::Dialect::kOpenApi30;
  std::string version{};  ///< `info.version`.
  std::vector<std::string> servers{};
  Operations operations{};
  /// Those of `servers`. Never null; without servers, it has one for "/".
  std::shared_ptr<const std::vector<Address>> addresses =
      std::make_shared<const std::vector<Address>>(1);
  std::map<std::string, SchemeDetails> schemes{};  ///< Those that an operation asks for, by name.
  Part unknown_dialect{};                          ///< `jsonSchemaDialect`, if it names no draft.
  Unread unread{};
  /// The loader for a Graph of its schemas, which also reads Swagger's spellings in other files.
  schema::Loader load{};
  std::shared_ptr<References> references = std::make_shared<References>(nullptr);

  [[nodiscard]] bool is_swagger() const { return root.get().find("openapi") == nullptr; }
  /// The map of named schemas: `components.schemas`, or Swagger's `definitions`.
  [[nodiscard]] Part schemas() const;

  /// The operation that a request is for, if any. `path` may start with a server's own path.
  [[nodiscard]] const Operation* route(std::string_view method, std::string_view path) const;
};

/// Whether a document says that it is an API description.
bool claims_to_be_api(const Value& root);

struct CommonResponses;

/// `load` finds the other files. Throws `InputError` for a document that is not what it claims, or
/// has a reference that leads nowhere.
Api read_api(std::shared_ptr<const Document> document, const schema::Loader& load,
             CommonResponses* common = nullptr);

/// Whether OpenAPI 3 says to ignore this parameter of a request: a header named Accept,
/// Content-Type or Authorization. Only an operation that was read from Swagger has such.
bool is_reserved(const Parameter& parameter);

/// One entry of `components`, such as a response, as operations that hold nothing else, so that it
/// can be compared like any. `section` is any but "schemas". Throws as `read_api` does.
Operations read_component(Api& api, std::string_view section, const Part& entry,
                          const std::string& name);

/// The entry that applies to a status: its own, its range's, or the default. May be null.
const std::pair<const std::string, Response>* response_for(const Operation& operation,
                                                           const std::string& status);
/// The entry that applies to a media type: its own, one without parameters, or a wildcard.
const std::pair<const std::string, Media>* media_for(const Message& message,
                                                     const std::string& type);

/// Whether a path fits a template such as `/parcels/{id}`.
bool fits_template(std::string_view pattern, std::string_view path);

}  // namespace semproof::openapi
