#pragma once

// A schema as the fast path runs it. Private to this folder.

#include <array>
#include <deque>
#include <limits>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "validator/fast/branch_index.h"
#include "validator/fast/key_table.h"
#include "validator/format/format.h"
#include "validator/schema/node.h"

namespace semproof::fast {

struct Plan;

/// The type bits of a token, by its tag. A double may be either kind of number.
inline constexpr std::array<schema::Types, 256> kTypesByTag = [] {
  std::array<schema::Types, 256> types{};
  types['n'] = schema::kNullType;
  types['t'] = types['f'] = schema::kBooleanType;
  types['l'] = types['u'] = schema::kIntegerType;
  types['d'] = schema::kNumberType;
  types['"'] = schema::kStringType;
  types['['] = schema::kArrayType;
  types['{'] = schema::kObjectType;
  return types;
}();

/// Tokens of one class take the same route through a plan.
inline constexpr std::array<std::uint8_t, 256> kClassByTag = [] {
  std::array<std::uint8_t, 256> classes{};
  std::uint8_t next = 0;
  for (const unsigned char tag : std::string_view("\"{[ldtfn")) {
    classes[tag] = next++;
  }
  classes['u'] = classes['l'];
  return classes;
}();

/// The least work that judges a token of one class.
enum class Step : std::uint8_t {
  kUnknown,
  kAccept,
  kRefuse,
  kListedString,  ///< A lookup in `enum`.
  kString,
  kNumber,
  kIntegerRange,
  kPlainObject,  ///< `properties`, `required` and `additionalProperties`.
  kObject,
  kPlainArray,  ///< `items`.
  kApplicators,
  kEverything,
};

struct Route {
  Step step = Step::kUnknown;
  Plan* plan = nullptr;  ///< Whose keywords the step reads.
};

struct Bound {
  const Value* exact = nullptr;
  double nearest = 0;
  bool is_minimum = false;
  bool exclusive = false;
  bool is_integer = false;
};

struct IntegerRange {
  std::int64_t least = std::numeric_limits<std::int64_t>::min();
  std::int64_t greatest = std::numeric_limits<std::int64_t>::max();
};

struct PropertyPlan {
  Plan* plan = nullptr;  ///< Null if the name is only required.
  /// Its place in a set of the properties that an object has shown. Past 64, several share one.
  std::uint64_t bit = 0;
  std::uint32_t required = 0;  ///< 1 or 0, to be counted.
  /// Of its plan, or of the one for further properties: saves a visit there.
  schema::Types certain = 0;
  bool may_match_pattern = false;  ///< False if its name matches none of `patternProperties`.
};

using PropertyPlans = std::map<std::string_view, PropertyPlan>;

struct ObjectPlan {
  PropertyPlans named;  ///< What `properties` was made from.
  KeyTable<PropertyPlan> properties;
  std::uint32_t required = 0;
  std::vector<std::pair<const regex::Pattern*, Plan*>> patterns;
  Plan* additional = nullptr;
  Plan* names = nullptr;
  std::vector<Plan*> dependent;  ///< For each of the keywords' dependencies; may be null.
  bool reads_members = false;
  /// Only `properties`, `required` and `additionalProperties` have anything to say.
  bool is_plain = false;
  /// After this many of `properties` have been met, no other member needs a look.
  std::uint32_t worth_finding = 0;
  /// A bit for each length, modulo 64, that the key of a member worth a look can have.
  std::uint64_t lengths = 0;
};

struct UnionPlan {
  BranchIndex branches;
  bool exactly_one = false;
};

struct Plan {
  schema::Types certain = 0;                   ///< Every value of these types is valid.
  schema::Types possible = schema::kAllTypes;  ///< No value of another type is.
  bool compiled = false;
  bool needs_evaluator = false;  ///< It has keywords that only the exact evaluator knows.
  bool has_applicators = false;
  bool lists_values = false;
  std::array<Route, 8> routes{};
  const schema::Node* node = nullptr;
  const schema::Keywords* keywords = nullptr;

  std::optional<ObjectPlan> object;
  std::vector<Plan*> prefix;
  Plan* rest = nullptr;
  Plan* contains = nullptr;
  format::Checker format = nullptr;
  std::vector<Bound> bounds;
  /// The 64-bit integers that meet the bounds, unless some keyword asks more of them.
  std::optional<IntegerRange> integers;
  KeyTable<bool> listed_strings;
  std::vector<const Value*> listed_others;
  std::vector<std::int64_t> listed_integers;  ///< Those of the others that fit.

  BranchIndex conjuncts;
  std::vector<UnionPlan> unions;
  Plan* negated = nullptr;
  Plan* condition = nullptr;
  Plan* then = nullptr;
  Plan* otherwise = nullptr;
};

/// Makes a Plan for each subschema, and fills it in when a document first gets there.
class Planner {
 public:
  explicit Planner(bool check_formats) : check_formats_(check_formats) {}

  /// Null for null.
  Plan* plan_of(const schema::Node* node);
  /// Compiles what it has to, and remembers the answer in `plan.routes`.
  Route route(Plan& plan, unsigned char tag, int hops = 0);

 private:
  void compile(Plan& plan);
  Route choose_route(Plan& plan, unsigned char tag, int hops);
  Plan* merge_objects(Plan& plan, bool has_own, const std::vector<Plan*>& parts, int hops);
  std::vector<Plan*> plans_of(schema::Nodes nodes);
  void compile_object(Plan& plan, const schema::ObjectKeywords& keywords);
  void compile_applicators(Plan& plan);
  UnionPlan compile_union(schema::Nodes branches, bool exactly_one);

  bool check_formats_;
  std::deque<Plan> plans_;
  std::unordered_map<const schema::Node*, Plan*> by_node_;
};

}  // namespace semproof::fast
