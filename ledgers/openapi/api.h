#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "validator/document/document.h"
#include "validator/schema/graph.h"

namespace semproof::openapi {

/// A value of an API description, with where it lies. It keeps its document alive.
struct Part {
  std::shared_ptr<const Document> document{};
  const Value* value = nullptr;
  std::string pointer{};

  explicit operator bool() const { return value != nullptr; }
  /// An absent Part if there is no such member.
  [[nodiscard]] Part at(std::string_view key) const;
  [[nodiscard]] Part at(std::size_t index) const;
  /// Null for an absent Part or member.
  [[nodiscard]] const Value& get() const;
  const Value& operator[](std::string_view key) const { return get()[key]; }
  [[nodiscard]] Location location() const;
};

/// A parameter, or a header of a response.
struct Parameter {
  Part source;
  std::string place{};  ///< "path", "query", "header" or "cookie".
  std::string name{};
  bool required = false;
  Part schema{};
  std::string style{};  ///< With its default; the media type, if it has `content`.
  bool explode = false;
  std::string fault{};  ///< What cannot be read in it.
};

/// By place and name, with a header's name in lower case and a path variable's replaced by its
/// index.
using Parameters = std::map<std::string, Parameter>;

struct Media {
  Part source;
  Part schema{};
};

/// A request's body, or a response.
struct Message {
  Part source{};
  bool required = false;
  std::map<std::string, Media> content{};  ///< By media type, in lower case and without spaces.
  Parameters headers{};
};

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
  std::string name{};  ///< "GET /parcels/{id}", "webhook POST shipped".
  std::string method{};
  std::string path{};
  bool reversed = false;  ///< Whether the API's owner sends the request.
  Parameters parameters{};
  Message body{};
  std::map<std::string, Message> responses{};  ///< By "200", "4XX" or "default".
  std::vector<std::string> servers{};          ///< Its own or its path's, if it has any.
  std::vector<Requirement> security{};         ///< Never empty; an empty one lets anyone in.
};

/// OpenAPI 3.0, OpenAPI 3.1 or Swagger 2.0.
struct Api {
  Part root;
  schema::Dialect dialect = schema::Dialect::kOpenApi30;
  std::string version{};  ///< `info.version`.
  std::vector<std::string> servers{};
  /// By method and path shape, so that a renamed variable makes no difference.
  std::map<std::string, Operation> operations{};

  /// The operation that a request is for, if any. `path` may start with a server's own path.
  [[nodiscard]] const Operation* route(std::string_view method, std::string_view path) const;
};

/// Whether a document says that it is an API description.
bool claims_to_be_api(const Value& root);

/// `load` finds the other files. Throws `InputError` for a document that is not what it claims, or
/// has a reference that leads nowhere.
Api read_api(std::shared_ptr<const Document> document, const schema::Loader& load);

/// The entry that applies to a status: its own, its range's, or the default. May be null.
const std::pair<const std::string, Message>* response_for(const Operation& operation,
                                                          const std::string& status);
/// The entry that applies to a media type: its own, one without parameters, or a wildcard.
const std::pair<const std::string, Media>* media_for(const Message& message,
                                                     const std::string& type);

/// Whether a path fits a template such as `/parcels/{id}`.
bool fits_template(std::string_view pattern, std::string_view path);

}  // namespace semproof::openapi
