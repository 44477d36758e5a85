#pragma once

#include <array>
#include <vector>

#include "gates/contracts/kind.h"
#include "gates/contracts/openapi/subtypes.h"
#include "ledgers/openapi/api.h"
#include "validator/causes/judge.h"

namespace semproof::contracts {

/// How a value travels.
struct Carriage {
  causes::Options options;
  bool as_text = false;          ///< Every scalar is written as text, as in a URL, a header or XML.
  bool whole_text = false;       ///< The value is a whole body of text, whatever its structure.
  bool takes_lone_item = false;  ///< An array of one item is written as that item.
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
  std::vector<Finding> judge_subtypes(const schema::Node& before, const schema::Node& after,
                                      causes::Options options);
  void excuse_text(const schema::Node& before, const schema::Node& after, const Carriage& carriage,
                   std::vector<Finding>& findings);
  const schema::Node& node(std::size_t side, const openapi::Part& part);

  std::array<const Source*, 2> sides_;
  std::array<schema::Graph, 2> graphs_;
  causes::Judge judge_;
  Subtypes subtypes_;
};

}  // namespace semproof::contracts
