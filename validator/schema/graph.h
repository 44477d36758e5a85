#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "validator/base/error.h"
#include "validator/base/location.h"
#include "validator/document/value.h"
#include "validator/schema/dialect.h"
#include "validator/schema/node.h"

namespace semproof {
struct Document;
}

namespace semproof::schema {

/// A document that a reference names and the Graph does not hold yet.
struct Request {
  /// The reference without its fragment, resolved against the nearest `$id`, else the file's name.
  std::string uri;
  /// The same reference resolved against the referring file's name, as in `schemas/b.json`. Empty
  /// when the reference is an absolute URI of another scheme than `file`.
  std::string path;
  /// The name of the referring document; empty for `Graph::resolve`.
  std::string referrer{};
};

/// Finds a document, or returns null if there is none. May throw InputError for one that does not
/// parse. A Graph makes one call at a time. The drafts' meta-schemas are built in.
using Loader = std::function<std::shared_ptr<const Document>(const Request&)>;

/// What becomes of a reference to a document that the loader does not find.
enum class Missing : std::uint8_t {
  kError,
  /// Opaque if its URI is absolute and not a `file` one, as a web address is, or leads into
  /// `node_modules`; else an error.
  kOpaqueIfRemote,
  kOpaque,
};

class SharedIndex;

struct Options {
  /// Applies where a document has no `$schema`, or one that names no meta-schema to be found.
  /// A document without `$schema` that is reached by a reference takes its referrer's dialect.
  Dialect dialect = Dialect::k2020;
  /// A malformed keyword is a warning and an Opaque part of its node, rather than an error.
  bool lenient = false;
  Missing missing = Missing::kOpaqueIfRemote;
  Loader loader{};
  /// For the documents that the loader gives. May be null; must outlive the Graph.
  SharedIndex* shared = nullptr;
};

/// Something wrong with a schema that did not stop it from being read.
struct Warning {
  enum class Cause : std::uint8_t {
    kMalformed,
    kMissingDocument,
    kUnknownDialect,
    kInvalidPattern
  };
  Cause cause = Cause::kMalformed;
  Location location;
  std::string message;
};

class Store;

/// Schemas of any dialect and their references, as Nodes. Nothing is read before it is used, so a
/// Graph costs only what is asked of it. Safe to use from many threads; reading new nodes takes a
/// lock, so unrelated schemas are best given a Graph each. Nodes live as long as their Graph, and
/// keep their address when it is moved.
class Graph {
 public:
  explicit Graph(Options options = {});
  Graph(Graph&& other) noexcept;
  Graph& operator=(Graph&& other) noexcept;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph();

  /// The schema at a JSON Pointer (not percent-encoded) in a document, which need not be a schema
  /// itself. The document must outlive the Graph, and may be given any number of times. `file`
  /// names it in messages and is the base of relative references. Throws InputError if the pointer
  /// leads nowhere.
  const Node& root(const Value& document, std::string_view file, std::string_view pointer = {});
  /// The same, for a document that the Graph keeps alive.
  const Node& root(std::shared_ptr<const Document> document, std::string_view pointer = {});
  /// The schema that a URI reference names, such as `https://example.com/a.json#/$defs/b`, through
  /// the loader. Throws InputError if there is none.
  const Node& resolve(std::string_view reference);
  /// The same, for a reference that is written in one of this Graph's schemas.
  const Node& resolve(const Node& from, std::string_view reference);

  /// Reads everything that `root` can reach, so that no later `keywords()` throws. Throws
  /// InputError as `keywords()` does, and for references that go round without consuming any of
  /// the value. Warns of invalid patterns. Nodes that passed are not visited again.
  /// With `endless`, a round through `allOf` and its like that only some parts of a value lead to
  /// is a warning, and is left there; the evaluator does not measure a value that gets to it.
  void verify(const Node& root, std::optional<InputError>* endless = nullptr);

  /// The warnings about what has been read so far, ordered by location.
  [[nodiscard]] std::vector<Warning> warnings() const;

 private:
  std::unique_ptr<Store> store_;
};

}  // namespace semproof::schema
