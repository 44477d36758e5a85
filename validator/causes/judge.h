#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "validator/document/value.h"
#include "validator/finding/finding.h"
#include "validator/finding/grades.h"
#include "validator/schema/node.h"

namespace semproof::causes {

/// Which message of an API a schema describes, if any.
enum class View : std::uint8_t {
  kDocument,  ///< Every property counts.
  /// `readOnly` properties are neither required nor sent. A changed `contentMediaType` or
  /// `contentEncoding` is breaking, here and in a response.
  kRequest,
  kResponse,  ///< `writeOnly` properties are neither required nor sent.
};

inline constexpr std::string_view kAccepts = "accepts";

/// How a change is to be weighed.
struct Options {
  Role role = Role::kInput;
  /// Whether typing a new optional property of an open object is breaking.
  bool strict = false;
  View view = View::kDocument;
  /// Whether a changed default of the value itself is breaking, as it is for a request parameter.
  bool default_is_binding = false;
  /// Whether the value is written as XML, so that a changed `xml` is breaking.
  bool is_xml = false;
  /// Whether those who read an output put up with new enum values and new branches of a union.
  bool tolerant = false;
  /// What messages say that a schema does with its values; a response "returns" them. A literal.
  std::string_view verb = kAccepts;
  /// What messages call the whole value, such as "`limit`". Parts go by their own names.
  std::string noun = "the document";
  /// Whether the Conclusion is to have witnesses of its own.
  bool whole_witnesses = true;
  /// Whether this is one of many pairs that share their parts, and whose findings will be grouped.
  /// Then a cause has a witness only the first time that this Judge meets it, and what was found
  /// deep inside one pair is not sought again for the next.
  bool is_one_of_many = false;

  friend auto operator<=>(const Options&, const Options&) = default;
};

/// What a change does to one schema. An empty optional is undecided.
struct Conclusion {
  /// The exact set relation within the view, whatever the role, with `format` not asserted. In
  /// a request or a response, the branches of a `oneOf` may overlap.
  std::optional<bool> narrows = false;
  std::optional<bool> widens = false;
  /// Whole documents that the validator has confirmed; set when the direction is true.
  std::optional<Value> narrow_witness;
  std::optional<Value> widen_witness;
  std::optional<bool> breaking = false;
  /// The highest proven level among the findings, in plain semver.
  Level level = Level::kNone;
  /// The independent causes, each with `effect`, `breaking`, `level` and `identity`, placed in the
  /// new schema where it has such a place. A witness is a whole document, in which the field
  /// `witness_at` points to the value that matters. Breaking findings are
  /// errors. An `undecided` finding is a warning if it could raise the level, else a note.
  /// `subject` is left to the caller.
  std::vector<Finding> findings;
};

/// The one judge of schema pairs. It remembers what it has proven, so pairs that share subschemas
/// are best given to one Judge. The nodes must have passed `Graph::verify` and must outlive it.
/// Use it from one thread at a time.
class Judge {
 public:
  Judge();
  Judge(Judge&& other) noexcept;
  Judge& operator=(Judge&& other) noexcept;
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;
  ~Judge();

  [[nodiscard]] Conclusion judge(const schema::Node& before, const schema::Node& after,
                                 const Options& options = {});
  /// Whether the two are written alike, as are all that they refer to.
  [[nodiscard]] bool is_unchanged(const schema::Node& before, const schema::Node& after);

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

/// Whether two schemas are written alike apart from identifiers and version stamps, and refer to
/// nothing. Then there is nothing to judge, and neither needs a graph. Costs one pass over them.
[[nodiscard]] bool plainly_unchanged(const Value& before, const Value& after);

/// Whether a key is no keyword of JSON Schema, but is known to refuse documents elsewhere, as
/// `x-kubernetes-validations` does. A change to it is not measured.
[[nodiscard]] bool asserts_elsewhere(std::string_view key);

}  // namespace semproof::causes
