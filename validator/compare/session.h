#pragma once

// The comparer's one entrance. A Session turns schemas into sets of JSON values (Terms), combines
// them, and either shows a member of a set or proves that it has none:
//
//   Session session;
//   const Answer narrowing = session.solve(session.minus(session.of(before), session.of(after)));
//
// `format` is never asserted. docs/comparer.md gives the method and the limits.

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "validator/base/location.h"
#include "validator/compare/facet.h"
#include "validator/document/value.h"
#include "validator/schema/keywords.h"

namespace semproof::evaluate {
struct Explanation;
}

namespace semproof::compare {

/// Steps that one `solve` may take. A step is a small, fixed amount of work.
inline constexpr std::uint64_t kDefaultBudget = 20'000'000;

/// A set of JSON values. A cheap handle that means something only to the Session that made it.
/// `Term{}` is the set of all values. Use `Session::same` to compare meanings.
struct Term {
  std::uint32_t index = 0;
};

/// A way of reading schemas, made by `Session::view`. `View{}` reads them as they are written.
struct View {
  std::uint32_t index = 0;
};

/// Who sends the document. In a request or a response, a discriminator is always sent.
enum class Access : std::uint8_t {
  kAny,
  kRequest,   ///< A `readOnly` property is not required and not sent.
  kResponse,  ///< A `writeOnly` property is not required and not sent.
};

/// What a `oneOf` makes of a value that matches several of its branches.
enum class Unions : std::uint8_t {
  kAsWritten,      ///< It refuses it.
  kDiscriminated,  ///< It refuses it, unless a discriminator selects the branch.
  kOverlapping,    ///< It accepts it, as a client does that has picked its branch.
};

/// A change to what one schema means, wherever it is reached.
struct Edit {
  enum class Action : std::uint8_t {
    kForbid,   ///< It refuses every object that has the member `name`.
    kAdmit,    ///< Its `additionalProperties` and `unevaluatedProperties` spare the member `name`.
    kUntype,   ///< Its property `name` takes any value.
    kExtend,   ///< It also accepts `values`.
    kExclude,  ///< It also refuses `values`.
    /// It accepts exactly `values`, and what it holds is not read. This applies only where it is
    /// the schema of a member, of an item or of the whole.
    kReplace,
  };
  Action action = Action::kForbid;
  const schema::Node* schema = nullptr;
  std::string_view name{};
  Term values{};
};

enum class Outcome : std::uint8_t {
  kWitness,  ///< The set has a member, and the evaluator has confirmed it.
  kEmpty,    ///< Proven: the set has no member.
  kUndecided,
};

struct Answer {
  Outcome outcome = Outcome::kUndecided;
  Value witness;  ///< For kWitness: a small member.
  /// For kUndecided: why, as a clause such as `the search budget of 1000 steps was spent`.
  std::string reason;
  /// For kUndecided: the keyword to blame, or else the model.
  Location location;

  [[nodiscard]] bool found() const { return outcome == Outcome::kWitness; }
  [[nodiscard]] bool empty() const { return outcome == Outcome::kEmpty; }
  [[nodiscard]] bool undecided() const { return outcome == Outcome::kUndecided; }
};

struct Options {
  std::uint64_t budget = kDefaultBudget;
};

/// Holds the merged Boolean graph of every schema that it has been shown, from any number of
/// Graphs, and remembers what it has proven. Schemas are lowered when first used, so a Session is
/// cheap to make, and gains from being shared among related questions. The same calls in the same
/// order give the same answers. For one thread at a time; the Graphs must outlive it. After a
/// member has thrown, it may only be destroyed.
class Session {
 public:
  explicit Session(Options options = {});
  Session(Session&& other) noexcept;
  Session& operator=(Session&& other) noexcept;
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// The values that a schema accepts. Lowers all that it reaches, once per view, and throws what
  /// `Node::keywords` throws, or InputError for references that go round without consuming input.
  Term of(const schema::Node& schema, View view = {});

  /// Equal calls give one View.
  View view(Access access, Unions unions = Unions::kAsWritten);
  /// `base`, which must have no edits, with these. Each such View lowers its schemas anew.
  View edited(View base, std::span<const Edit> edits);
  /// For a branch of a union with this discriminator, which is sent even if it is `readOnly`.
  View keeping(View view, std::string_view selector);
  /// Whether any `oneOf` without a discriminator has been read as `kOverlapping` so far.
  [[nodiscard]] bool has_relaxed_a_union() const;
  /// What the validator says of a value under a View without edits.
  evaluate::Explanation explain(const schema::Node& schema, const Value& value, View view);
  /// Whether a property with this schema is not sent under the view.
  bool withholds(View view, const schema::Node& property);

  Term all(std::span<const Term> terms);  ///< Every value, for no terms.
  Term any(std::span<const Term> terms);  ///< No value, for no terms.
  Term all(std::initializer_list<Term> terms) { return all({terms.begin(), terms.size()}); }
  Term any(std::initializer_list<Term> terms) { return any({terms.begin(), terms.size()}); }
  Term negate(Term term);
  /// In `left` and not in `right`.
  Term minus(Term left, Term right) { return all({left, negate(right)}); }
  Term nothing() { return negate(Term{}); }

  /// Values of one of these types.
  Term type(schema::Types types);
  /// The values that pass one of a schema's own limits.
  Term facet(const schema::Node& schema, Facet facet);
  /// The one value that equals this.
  Term constant(const Value& value);

  // Each of the following holds for one type only, and demands that the member or item exist.
  // So the keyword `properties: {a: T}` is `negate(member("a", negate(T)))`.

  /// Objects that have the member `name`, with its value in `value`.
  Term member(std::string_view name, Term value = {});
  /// Objects that have some member with its name in `name` and its value in `value`.
  Term some_member(Term name, Term value = {});
  /// Arrays that have an item at `index`, and in `value`.
  Term item(std::size_t index, Term value = {});
  /// Arrays that have some item in `value`, at index `from` or later.
  Term some_item(Term value = {}, std::size_t from = 0);
  /// Strings that match. The pattern must outlive the Session.
  Term matching(const regex::Pattern& pattern);
  /// Member names to which neither `properties` nor `patternProperties` applies.
  Term additional_names(const schema::ObjectKeywords& keywords);

  /// Whether the two were merged, which proves them equal. Takes constant time. Annotations,
  /// formats, order, dialect and the use of references make no difference. False proves nothing.
  [[nodiscard]] bool same(Term left, Term right) const;
  /// A number that is equal for two Terms exactly if they are `same`.
  [[nodiscard]] std::uint32_t key(Term term) const;
  /// Whether the value is known to be in the set.
  bool has(Term term, const Value& value);

  /// Finds a member of the set, or proves it empty. Where it can, the member takes its parts from
  /// the examples, defaults and formats of `model`.
  Answer solve(Term term, const schema::Node* model = nullptr);
  /// Like `solve`, but cheaper when the set has a member: that is neither shown nor confirmed.
  Outcome decide(Term term);

  /// All steps taken so far.
  [[nodiscard]] std::uint64_t steps() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace semproof::compare
