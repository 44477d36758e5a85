#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>

#include "validator/document/value.h"

namespace semproof::testing {

/// Small schemas and documents over a few names and values, so that they often meet. The same seed
/// gives the same ones on every machine.
class Generator {
 public:
  /// `draft7` keeps to the keywords of draft 7, without references.
  explicit Generator(std::uint32_t seed, bool draft7 = false) : random_(seed), draft7_(draft7) {}

  Value schema();
  /// The schema with one subschema or keyword changed.
  Value mutate(Value schema);
  Value document(int depth = 2);
  std::string_view pick(std::initializer_list<std::string_view> choices);
  std::size_t below(std::size_t bound) { return random_() % bound; }

 private:
  Value subschema(int depth, bool may_recurse);
  void add_keyword(Value& schema, int depth, bool may_recurse);

  std::mt19937 random_;
  bool draft7_;
};

}  // namespace semproof::testing
