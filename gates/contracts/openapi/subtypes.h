#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "gates/contracts/openapi/api_schemas.h"
#include "validator/causes/judge.h"
#include "validator/causes/reach.h"
#include "validator/causes/shape.h"

namespace semproof::contracts {

/// What one value of a discriminator selects on each side; null where it selects nothing.
struct Subtype {
  std::string value;  ///< Empty for the default.
  const schema::Node* before = nullptr;
  const schema::Node* after = nullptr;
};

/// The subtypes of one discriminator that came, went or changed.
struct Family {
  const schema::Node* holder = nullptr;  ///< The new schema that has the discriminator.
  std::vector<Subtype> changed;
};

/// Finds the schemas that a payload reaches through a discriminator alone, as a `Pet` reaches the
/// `Cat` that extends it. No keyword leads there, so the comparer would never see them. Each pair
/// of schemas is walked once, however many payloads lead to it.
class Subtypes {
 public:
  Subtypes(ApiSchemas& before, ApiSchemas& after, causes::Judge& judge)
      : before_(before), after_(after), judge_(judge) {}

  /// The two must have been read. A family keeps its address.
  std::vector<const Family*> below(const schema::Node& before, const schema::Node& after);

 private:
  using Id = causes::Reach::Id;

  struct Open {
    Id id;
    causes::Shape before;
    causes::Shape after;
  };

  Id meet(causes::Shape before, causes::Shape after);
  void link(Id from, causes::Shape before, causes::Shape after);
  void walk(const Open& pair);
  Id family_of(const schema::Node& before, const schema::Node& after);
  std::vector<Subtype> pair(const schema::Node& before, const schema::Node& after);

  ApiSchemas& before_;
  ApiSchemas& after_;
  causes::Judge& judge_;
  causes::Reach reach_;
  std::map<std::pair<causes::NodeList, causes::NodeList>, Id> by_shapes_;
  std::map<std::pair<const schema::Node*, const schema::Node*>, Id> by_holders_;
  std::vector<Open> pending_;
  std::deque<Family> families_;
};

}  // namespace semproof::contracts
