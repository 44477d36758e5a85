#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "ledgers/openapi/api.h"
#include "validator/causes/shape.h"

namespace semproof::contracts {

/// What one value of a discriminator selects on each side; null where it selects nothing.
struct Subtype {
  std::string value;
  const schema::Node* before = nullptr;
  const schema::Node* after = nullptr;
  const schema::Node* holder = nullptr;  ///< The new schema that has the discriminator.
};

/// Finds the schemas that a payload reaches through a discriminator alone, as a `Pet` reaches the
/// `Cat` that extends it. No keyword leads there, so the comparer would never see them.
class Subtypes {
 public:
  struct Source {
    const openapi::Api& api;
    schema::Graph& graph;
  };

  Subtypes(Source before, Source after) : before_(before), after_(after) {}

  std::vector<Subtype> below(const schema::Node& before, const schema::Node& after);

 private:
  bool reaches_discriminator(const causes::NodeList& nodes);
  void pair(const schema::Node& before, const schema::Node& after,
            std::vector<Subtype>& found) const;

  Source before_;
  Source after_;
  std::unordered_set<const schema::Node*> barren_;  ///< These reach no discriminator.
};

}  // namespace semproof::contracts
