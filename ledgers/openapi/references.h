#pragma once

#include <map>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "ledgers/openapi/part.h"
#include "validator/schema/graph.h"

namespace semproof::openapi {

/// Follows the `$ref`s of an API description that lie outside its schemas. For one thread at a
/// time.
class References {
 public:
  explicit References(schema::Loader load) : load_(std::move(load)) {}

  /// What a reference that is written in `from` leads to; absent if it leads nowhere.
  Part find(const Part& from, std::string_view reference);
  /// The part, then each one that its `$ref` leads through. The last has no `$ref`. Throws
  /// `InputError` if one leads nowhere or round in a circle, or if the last is no object. A null
  /// counts as an empty object, as YAML leaves it.
  std::vector<Part> chain(Part part);
  /// The end of the chain. What stands beside a `$ref` is ignored, as the specification demands.
  Part object(Part part);

  /// Whether `find` has led to this value.
  [[nodiscard]] bool reached(const Value& value) const { return reached_.contains(&value); }

 private:
  Part look_up(const Part& from, std::string_view reference);
  std::shared_ptr<const Document> load(const Part& from, std::string_view resource);
  const Value* step(const Value& parent, std::string_view token);

  schema::Loader load_;
  std::unordered_set<const Value*> reached_;
  /// The files that were found, by the folder that asked and the name as it was written.
  std::unordered_map<std::string, std::shared_ptr<const Document>> files_;
  /// Members by key, for the large objects that pointers pass through.
  std::unordered_map<const Value*, std::unordered_map<std::string_view, const Value*>> members_;
  /// Where each reference of a document leads. This also keeps the documents alive for those two.
  std::unordered_map<std::shared_ptr<const Document>, std::map<std::string, Part, std::less<>>>
      targets_;
};

}  // namespace semproof::openapi
