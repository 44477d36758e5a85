#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "validator/document/value.h"
#include "validator/evaluate/evaluate.h"
#include "validator/schema/node.h"

namespace semproof::evaluate {

/// A keyword that a subschema attaches to a part of an instance.
struct Annotation {
  const schema::Node* schema = nullptr;
  const Value* value = nullptr;  ///< The keyword's value.
  const Value* instance = nullptr;
  std::string pointer;  ///< Of `instance`.
};

struct Annotated {
  Validity validity = Validity::kValid;
  /// In the instance's order, each pair of subschema and value once. Empty unless it is valid.
  std::vector<Annotation> annotations;
};

/// Finds where `keyword` applies, by the standard's rule for annotations: in each subschema that a
/// part of the instance satisfies, with every subschema around it. Branches that fail give none.
[[nodiscard]] Annotated collect_annotations(const schema::Node& schema, const Value& instance,
                                            std::string_view keyword, Options options = {});

}  // namespace semproof::evaluate
