#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ledgers/openapi/api.h"
#include "validator/causes/shape.h"

namespace semproof::contracts {

/// Gives an error with its file named as the user would find it, as in `main:a.json`.
using Describe = std::function<InputError(const InputError&)>;

/// The schemas of one side of an API description. What throws, throws a described `InputError`.
class ApiSchemas {
 public:
  /// What each value of a discriminator selects; null where that leads nowhere, which a mapping
  /// often does to no harm. "" stands for its `defaultMapping`.
  using Targets = std::map<std::string, const schema::Node*, std::less<>>;

  ApiSchemas(const openapi::Api& api, Describe describe);

  /// Reads a schema and all that it reaches, through discriminators too. An absent one accepts
  /// anything.
  const schema::Node& read(const openapi::Part& part);

  /// Whether `read` has reached this one of the named schemas.
  [[nodiscard]] bool uses(const Value& component) const { return used_.contains(&component); }
  /// For a schema that was read.
  [[nodiscard]] bool reaches_discriminator(const schema::Node& node) const {
    return discriminating_.contains(&node);
  }
  /// For a schema that was read: whether it may be judged otherwise in a request than in a
  /// response.
  [[nodiscard]] bool depends_on_view(const schema::Node& node) const;
  /// Of a subtype, these are the components that extend it.
  const Targets& targets_of(const schema::Node& holder);
  /// The subtype of `holder` that the shape is; null if it is the base, perhaps wrapped in more.
  const schema::Node* subtype_in(const causes::Shape& shape, const schema::Node& holder);
  [[nodiscard]] std::vector<schema::Warning> warnings() const { return graph_.warnings(); }

 private:
  using Named = std::vector<std::pair<std::string, const schema::Node*>>;

  void explore(const schema::Node& root);
  const schema::Node* resolve(const schema::Node& holder, std::string_view target);
  const Named& extending(const schema::Node& base);

  Describe describe_;
  schema::Graph graph_;
  openapi::Part components_;
  std::unordered_set<std::string_view> names_;                   ///< Of the components.
  std::unordered_map<const Value*, const schema::Node*> roots_;  ///< What `read` has given.
  std::unordered_set<const schema::Node*> explored_;             ///< Only those that have parts.
  std::unordered_set<const Value*> used_;
  std::unordered_set<const schema::Node*> discriminating_;
  std::unordered_set<const schema::Node*> by_view_;
  std::unordered_map<const schema::Node*, Targets> targets_;
  std::unordered_map<const schema::Node*, std::unordered_set<const schema::Node*>> subtypes_;
  /// For each schema, the components with a discriminator that extend it through `allOf`.
  std::optional<std::unordered_map<const schema::Node*, Named>> extending_;
};

}  // namespace semproof::contracts
