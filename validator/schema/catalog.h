#pragma once

// The documents of a Graph and the identifiers in them. Internal, and used under the Store's lock.

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "validator/document/document.h"
#include "validator/schema/graph.h"
#include "validator/schema/shared_index.h"
#include "validator/schema/vocabulary.h"

namespace semproof::schema {

struct Source;

/// A subschema, and the resource that it lies in.
struct Target {
  const Value* value = nullptr;
  Resource* resource = nullptr;
};

/// A part of a document with one base URI and one language.
struct Resource {
  Store* store = nullptr;
  Source* source = nullptr;
  const Value* root = nullptr;
  std::string uri;
  Language language;
  /// The resource that owns the URI and the anchors: this one, unless it only changes the language.
  Resource* home = nullptr;
  /// A different schema of the same document that claims the same URI.
  const Resource* rival = nullptr;
  std::map<std::string, Target, std::less<>> anchors;
  /// `$dynamicAnchor`s, and `$recursiveAnchor` under the empty name.
  std::map<std::string_view, Target> dynamic_anchors;
};

struct Source {
  const Value* root = nullptr;
  std::string file;
  std::string uri;  ///< Where it was found.
  std::shared_ptr<const Document> owner;
  SharedIndex* shared = nullptr;  ///< Set only if the loader gave it.
  Resource* top = nullptr;
  /// Whether the rest is filled in. Most documents refer only by pointer and never need it.
  bool indexed = false;
  std::unordered_map<const Value*, Resource*> embedded;
  std::map<std::string, Resource*, std::less<>> by_uri;
};

/// The result of following a reference. Without a value, `problem` and `remedy` say why.
struct Resolution {
  Target target;
  std::string pointer;      ///< From the document's root, if that is how the target was found.
  std::string anchor;       ///< The fragment, if it is a name.
  std::string missing_uri;  ///< Set if the whole document was not found.
  std::string problem;
  std::string remedy;
};

class Catalog {
 public:
  Catalog(Store& store, Options options) : store_(&store), options_(std::move(options)) {}

  /// The top resource of a document, which is registered on first sight.
  Resource& add(const Value& root, std::string_view file, std::shared_ptr<const Document> owner);
  /// `from` is null for a reference that no schema holds.
  Resolution resolve(Resource* from, std::string_view reference);
  Resolution follow_pointer(Resource& from, std::string_view pointer);
  /// The resource that `value`, a subschema directly inside `around`, lies in.
  Resource& enter(Resource& around, const Value& value);
  /// Fills in the anchors and embedded resources of a document.
  void index(Source& source);

  void warn(Warning warning) { warnings_.push_back(std::move(warning)); }
  [[nodiscard]] const std::vector<Warning>& warnings() const { return warnings_; }
  [[nodiscard]] const Options& options() const { return options_; }

 private:
  static constexpr std::size_t kLargeObject = 24;

  Resource& open(Source source, Dialect fallback);
  Resource* find_resource(Resource* from, const std::string& uri, std::string_view reference);
  Resource* load(Resource* from, const std::string& uri, std::string_view reference);
  Resolution follow_anchor(Resource& from, std::string name);
  const Value* step(const Source& source, const Value& parent, std::string_view token);

  Language language_of(const Value& schema, Resource& around);
  Language language_from_meta_schema(const Resource& meta, const Location& where);
  void index_schema(const Value& schema, Resource& around);
  void index_api(const Value& value, Resource& around);
  Resource& declare_resource(const Value& schema, Resource& around);

  Store* store_;
  Options options_;
  std::deque<Source> sources_;
  std::deque<Resource> resources_;
  std::size_t all_indexed_below_ = 0;
  std::unordered_map<const Value*, Resource*> by_root_;
  std::unordered_map<std::string, Resource*> by_uri_;
  std::unordered_map<std::string, Resource*> by_file_;
  /// Members by key, for the large objects that pointers pass through.
  std::unordered_map<const Value*, SharedIndex::Members> members_;
  std::vector<Warning> warnings_;
};

}  // namespace semproof::schema
