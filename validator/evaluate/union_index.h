#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "validator/evaluate/evaluate.h"

namespace semproof::evaluate {

/// Sorts the branches of wide unions by a member whose listed values tell them apart, for a caller
/// that judges many values by the same schemas. For one thread. The schemas must outlive it.
class UnionIndex {
 public:
  static constexpr std::size_t kWide = 64;

  /// What `evaluate::validate` gives.
  [[nodiscard]] Validity validate(const schema::Node& schema, const Value& instance,
                                  Options options = {});

  /// The branches, less some that certainly refuse the value; in no order.
  std::vector<const schema::Node*> candidates(schema::Nodes branches, const Value& value);

 private:
  struct Sorting {
    std::string_view tag{};
    /// By the hash of each value that a branch lists for the tag.
    std::unordered_multimap<std::uint64_t, const schema::Node*> listing{};
    std::vector<const schema::Node*> open{};  ///< They list none.
    std::size_t distinct = 0;                 ///< How many hashes there are.
  };

  static Sorting sort_by(std::string_view tag, schema::Nodes branches);

  std::unordered_map<const schema::Node* const*, Sorting> by_union_;
};

}  // namespace semproof::evaluate
