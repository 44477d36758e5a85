#pragma once

#include <string_view>
#include <vector>

#include "validator/schema/node.h"

namespace semproof::causes {

using NodeList = std::vector<const schema::Node*>;

/// What one side says about one place in a document: schemas that all apply there.
class Shape {
 public:
  Shape() = default;
  explicit Shape(NodeList heads);

  /// As they were reached; the first is the one that declares the place.
  [[nodiscard]] const NodeList& heads() const { return heads_; }
  /// The heads with all that they reach through references and `allOf`.
  [[nodiscard]] const NodeList& nodes() const { return nodes_; }
  /// Those of `nodes` that do more than refer and annotate.
  [[nodiscard]] NodeList substance() const;
  /// The first of those, or else the first head.
  [[nodiscard]] const schema::Node& first_of_substance() const;
  /// `nodes` with every branch and condition below them.
  [[nodiscard]] NodeList closure() const;
  /// `nodes` with every branch below them. A name under `not`, `if` or a dependency is tested
  /// there, not declared.
  [[nodiscard]] NodeList declaring() const;

  /// The types that an accepted value can have, at most.
  [[nodiscard]] schema::Types types() const;
  /// The branches of its unions, with unions of unions opened.
  [[nodiscard]] std::vector<Shape> alternatives() const;
  /// Whether it has alternatives, and no structure of its own.
  [[nodiscard]] bool is_bare_union() const;

  /// The names under `properties`, each once, in order.
  [[nodiscard]] std::vector<std::string_view> declared() const;
  /// The first schema that `properties` gives the name, or nullptr.
  [[nodiscard]] const schema::Node* declaration(std::string_view name) const;
  [[nodiscard]] std::vector<std::string_view> required() const;
  [[nodiscard]] Shape member(std::string_view name) const;
  [[nodiscard]] Shape other_members() const;
  [[nodiscard]] Shape item(std::size_t index) const;
  [[nodiscard]] std::size_t prefix_length() const;

  /// The first node that is written with this key, or nullptr.
  [[nodiscard]] const schema::Node* holder(std::string_view key) const;
  /// The property by which a discriminator selects among its branches or subtypes; may be empty.
  [[nodiscard]] std::string_view selector() const;
  /// Its `deprecated`, `x-sunset` and `x-stability-level`; null if it has none.
  [[nodiscard]] Value lifecycle() const;

 private:
  NodeList heads_;
  NodeList nodes_;
};

/// `nodes`, and those of `more` that have keywords for objects.
NodeList with_objects(NodeList nodes, const NodeList& more);

/// The name by which a schema refers to another, such as `Cat` for `#/$defs/Cat`; else empty.
std::string_view referenced_name(const schema::Node& node);

}  // namespace semproof::causes
