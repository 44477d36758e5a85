#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "validator/compare/logic/constants.h"
#include "validator/compare/logic/vertex.h"
#include "validator/compare/session.h"

namespace semproof::compare {

/// A View together with what enclosing schemas have said of the same object. `readOnly` in one
/// branch of an `allOf` must excuse `required` in another, and a union's discriminator must be sent
/// whatever its branches say, so a schema's meaning depends on the way by which it is reached.
using Reading = std::uint32_t;

/// The Edits of one schema.
struct Edits {
  std::vector<Constant> forbidden;
  std::vector<Constant> admitted;
  std::set<Constant> untyped;
  std::vector<Literal> also_accepted;
  std::vector<Literal> conditions;  ///< A value must also meet these.
  std::optional<Literal> stand_in;
};

class Readings {
 public:
  explicit Readings(Constants& constants);

  static Reading plain(Access access, Unions unions);
  Reading add_view(Reading base, std::unordered_map<const schema::Node*, Edits> edits);
  [[nodiscard]] bool is_edited(Reading reading) const {
    return !entries_[outermost(reading)].edits.empty();
  }

  /// For the values inside an object or array, and for `not` and `if`, which only test.
  [[nodiscard]] Reading outermost(Reading reading) const { return entries_[reading].view; }
  /// `reading`, with what the schema and those that always apply with it withhold and select by.
  Reading entering(Reading reading, const schema::Node& schema);
  /// `reading`, in which this member is sent whatever its schema says.
  Reading keeping(Reading reading, std::string_view name);

  /// Whether this schema's `required` is not to ask for this name.
  bool excuses(Reading reading, const schema::Node& schema, Constant name);
  /// Whether `excuses` has said so under some reading of the view.
  [[nodiscard]] bool has_excused(Reading view, const schema::Node& schema, Constant name) const {
    return excused_.contains({view, &schema, name});
  }
  /// Whether a property's schema marks it as not sent.
  bool withholds(Reading reading, const schema::Node& property);
  /// Whether a property that is marked so is sent all the same, as a discriminator is.
  bool keeps(Reading reading, const schema::Property& property);
  /// Whether `keeps` has said so under some reading of the view.
  [[nodiscard]] bool has_kept(Reading view, const schema::Node& property) const {
    return kept_.contains({view, &property});
  }
  /// Whether a value must match no more than one branch of this schema's `oneOf`.
  bool is_exclusive(Reading reading, const schema::Node& schema);
  /// Whether `is_exclusive` has denied it for a schema that has no discriminator.
  [[nodiscard]] bool has_relaxed_a_union() const { return has_relaxed_a_union_; }
  /// Whether the schema is OpenAPI 3.1's spelling of `{type: string, format: binary}`.
  [[nodiscard]] bool is_raw_bytes(Reading reading, const schema::Node& schema) const;
  [[nodiscard]] const Edits& edits(Reading reading, const schema::Node& schema) const;

 private:
  using Names = std::vector<Constant>;  ///< Ascending.

  struct Entry {
    Access access = Access::kAny;
    Unions unions = Unions::kAsWritten;
    Reading view = 0;
    Names withheld{};
    Names kept{};
    std::unordered_map<const schema::Node*, Edits> edits{};  ///< Views only.
  };

  Reading with_names(Reading reading, Names withheld, Names kept);
  std::string_view selector(const schema::Node& schema);

  Constants& constants_;
  std::deque<Entry> entries_;  ///< They keep their addresses as it grows.
  std::map<std::tuple<Reading, Names, Names>, Reading> by_names_;
  std::set<std::tuple<Reading, const schema::Node*, Constant>> excused_;
  std::set<std::pair<Reading, const schema::Node*>> kept_;
  std::unordered_map<const schema::Node*, std::string_view> selectors_;  ///< Of unions.
  std::vector<const schema::Node*> objects_;
  std::vector<const schema::Node*> properties_;
  bool has_relaxed_a_union_ = false;
};

}  // namespace semproof::compare
