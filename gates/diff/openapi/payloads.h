#pragma once

#include <array>
#include <vector>

#include "gates/diff/kind.h"
#include "ledgers/openapi/api.h"
#include "validator/causes/judge.h"

namespace semproof::diff {

/// How a value travels.
struct Carriage {
  causes::Options options;
  bool as_text = false;     ///< Every scalar is written as text, as in a URL, a header or XML.
  bool whole_text = false;  ///< The value is a whole body of text, whatever its structure.
  bool repeated = false;    ///< An array is written as its items, each under the same name.
};

/// Hands the schemas of two API descriptions to the one comparer.
class PayloadJudge {
 public:
  PayloadJudge(const openapi::Api& before, const openapi::Api& after, const Comparison& comparison);

  /// An absent schema accepts anything.
  std::vector<Finding> judge(const openapi::Part& before, const openapi::Part& after,
                             const Carriage& carriage);
  /// Whether a schema of the old side accepts an array or an object, for which a style matters.
  bool was_structured(const openapi::Part& schema);
  /// Reads a schema of the new side that has no counterpart, so that its faults are found.
  void verify(const openapi::Part& schema) { node(1, schema); }
  [[nodiscard]] std::vector<schema::Warning> warnings() const { return graphs_[1].warnings(); }

 private:
  const schema::Node& node(std::size_t side, const openapi::Part& part);

  std::array<const Side*, 2> sides_;
  std::array<schema::Graph, 2> graphs_;
  causes::Judge judge_;
};

}  // namespace semproof::diff
