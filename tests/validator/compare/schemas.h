#pragma once

#include <deque>
#include <string_view>

#include "validator/document/reader.h"
#include "validator/schema/graph.h"

namespace semproof::testing {

/// Keeps schemas alive for a Session, each in a graph of its own.
class Schemas {
 public:
  const schema::Node& add(Value value) {
    schema::Graph& graph = graphs_.emplace_back();
    const schema::Node& root = graph.root(values_.emplace_back(std::move(value)), "schema.json");
    graph.verify(root);
    return root;
  }
  const schema::Node& read(std::string_view yaml) { return add(parse_yaml(yaml)); }

 private:
  std::deque<Value> values_;
  std::deque<schema::Graph> graphs_;
};

}  // namespace semproof::testing
