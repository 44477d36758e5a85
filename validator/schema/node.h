#pragma once

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

#include "validator/base/location.h"
#include "validator/document/value.h"
#include "validator/schema/dialect.h"
#include "validator/schema/keywords.h"

namespace semproof::schema {

struct Resource;
struct Scope;

/// One schema or subschema of a Graph. Every route to a subschema gives the same Node, so its
/// address identifies it. The exception is a subschema that is reached under several dynamic
/// scopes, which has a Node for each; that is what makes every edge static. Edges may form cycles.
/// Every member is safe to call from many threads.
class Node {
 public:
  /// Reads the keywords on first use, which may load other documents. Throws InputError for a
  /// dangling reference and, unless the Graph is lenient, for a malformed keyword.
  [[nodiscard]] const Keywords& keywords() const {
    const Keywords* built = keywords_.load(std::memory_order_acquire);
    return built != nullptr ? *built : build();
  }

  /// The schema as written: an object or a boolean. Annotations are read from here.
  [[nodiscard]] const Value& source() const { return *source_; }
  /// The whole document that holds it.
  [[nodiscard]] const Value& document() const;
  [[nodiscard]] Dialect dialect() const;
  [[nodiscard]] const std::string& file() const;
  [[nodiscard]] Position position() const { return source_->position(); }
  /// The JSON Pointer to it within `file()`. Computed on each call.
  [[nodiscard]] std::string pointer() const;
  [[nodiscard]] Location location() const;
  /// Where the key of this keyword is written; the node's own location if it has no such key.
  [[nodiscard]] Location location(std::string_view keyword) const;
  /// Its canonical URI: that of the nearest `$id` or of the file, and a pointer as the fragment.
  [[nodiscard]] std::string uri() const;

 private:
  friend class Store;
  Node(const Value& source, Resource& resource, const Scope* scope)
      : source_(&source), resource_(&resource), scope_(scope) {}

  [[nodiscard]] const Keywords& build() const;

  mutable std::atomic<const Keywords*> keywords_ = nullptr;
  mutable std::atomic<bool> verified_ = false;
  const Value* source_;
  Resource* resource_;
  const Scope* scope_;
  const Node* parent_ = nullptr;  ///< The schema that holds this one, if it was reached from there.
  std::string_view pointer_;      ///< Otherwise its pointer, if it was reached by one.
};

/// Appends the subschemas that apply to the same value as the schema itself.
void append_in_place(const Keywords& keywords, std::vector<const Node*>& out);

/// Appends the subschemas that apply to the value's items, members or member names.
void append_nested(const Keywords& keywords, std::vector<const Node*>& out);

/// The schema and every subschema that it can apply, each once.
std::vector<const Node*> reachable_from(const Node& root);

}  // namespace semproof::schema
