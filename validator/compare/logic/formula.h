#pragma once

// One Boolean graph over typed atoms, shared by every schema of a session.
//
// Soundness: each builder returns a literal for exactly the set that its comment names, and a
// vertex is reused only if its operator, parameters and operands are the same. So equal literals
// are equal sets. The rewrites that make more things equal are laws of Boolean algebra, or follow
// from `may` and `must`, which err only towards "unknown".

#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "validator/compare/logic/constants.h"
#include "validator/compare/logic/id_table.h"
#include "validator/compare/logic/vertex.h"
#include "validator/schema/keywords.h"

namespace semproof::compare {

/// The keyword that something came from. The schema may be null.
struct Origin {
  const schema::Node* schema = nullptr;
  std::string_view keyword;
};

/// Why something cannot be decided, and where.
struct Doubt {
  std::string reason;
  Origin origin{};
};

struct PatternUse {
  const regex::Pattern* pattern = nullptr;
  Origin origin;  ///< The first use.
};

class Formula {
 public:
  Formula();

  [[nodiscard]] Constants& constants() { return constants_; }
  [[nodiscard]] const Constants& constants() const { return constants_; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(vertices_.size()); }
  /// A copy, since the graph grows while it is searched. Its operands never move.
  [[nodiscard]] Vertex operator[](Literal literal) const { return vertices_[literal.vertex()]; }
  [[nodiscard]] Op op(Literal literal) const { return vertices_[literal.vertex()].op; }
  [[nodiscard]] Kinds may(Literal literal) const {
    const Vertex& vertex = vertices_[literal.vertex()];
    return literal.negative() ? other_than(vertex.must) : vertex.may;
  }
  [[nodiscard]] Kinds must(Literal literal) const { return other_than(may(~literal)); }
  [[nodiscard]] const PatternUse& pattern_use(const Vertex& pattern) const {
    return patterns_[pattern.subject];
  }
  [[nodiscard]] const Doubt& doubt(const Vertex& opaque) const { return doubts_[opaque.subject]; }

  /// The intersection, in a normal form that ignores order, nesting and what the kinds imply.
  Literal all(std::span<const Literal> operands) { return normalise(operands, false); }
  Literal any(std::span<const Literal> operands) { return ~normalise(operands, true); }
  Literal all(std::initializer_list<Literal> list) { return all({list.begin(), list.size()}); }
  Literal any(std::initializer_list<Literal> list) { return any({list.begin(), list.size()}); }
  /// The intersection, with its operands left whole. Its cost does not depend on their size.
  Literal meet(std::span<const Literal> operands);
  Literal meet(std::initializer_list<Literal> list) { return meet({list.begin(), list.size()}); }

  Literal kinds(Kinds set);
  Literal kind(Kind one) { return kinds(bit(one)); }
  Literal types(schema::Types set);
  /// Exactly these values, of any kind.
  Literal among(std::span<const Constant> values);
  Literal equal_to(Constant value) { return among({&value, 1}); }

  // Atoms; see Op.
  Literal minimum(Constant bound, bool exclusive);
  Literal maximum(Constant bound, bool exclusive);
  Literal multiple_of(Constant divisor);
  Literal pattern(const regex::Pattern& pattern, Origin origin);
  Literal min_size(Kind kind, std::uint64_t count);
  Literal max_size(Kind kind, std::uint64_t count);
  Literal required(Constant name);
  Literal property(Constant name, Literal value);
  Literal members(Literal names, Literal value);
  Literal item(std::uint32_t index, Literal value);
  Literal at_most(std::uint64_t count, Literal value, std::uint32_t from);
  Literal unique();
  /// Equal identities and operands must mean equal sets.
  Literal opaque(std::string_view identity, Doubt doubt, std::span<const Literal> operands = {});

  // For cycles; see merge.h.
  Literal pending();
  /// A new vertex like `model`, which `complete` must give its operands before it is used.
  Literal reserve(const Vertex& model);
  void complete(Literal reserved, std::span<const Literal> operands);

 private:
  Literal normalise(std::span<const Literal> operands, bool negate);
  void merge_enums(std::vector<Literal>& operands);
  Literal conjunction(std::vector<Literal>& operands);
  Literal scalars(Constant set);
  Literal structure(Constant value);
  Literal atom(Op op, Kind kind, std::uint32_t subject, std::uint64_t count = 0,
               std::initializer_list<Literal> operands = {});
  Literal intern(Vertex vertex, std::span<const Literal> operands);
  void store_operands(Vertex& vertex, std::span<const Literal> operands);

  Constants constants_;
  std::pmr::monotonic_buffer_resource arena_;
  std::vector<Vertex> vertices_;
  IdTable table_;
  std::vector<Literal> scratch_;
  std::vector<PatternUse> patterns_;
  std::unordered_map<std::string_view, std::uint32_t> pattern_numbers_;
  std::vector<Doubt> doubts_;
  std::unordered_map<std::string, std::uint32_t> doubt_numbers_;
  std::unordered_map<Constant, Literal> structures_;
  std::array<Literal, kEveryKind + 1> kind_sets_{};
};

}  // namespace semproof::compare
