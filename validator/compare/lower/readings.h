#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "validator/compare/logic/constants.h"
#include "validator/compare/session.h"

namespace semproof::compare {

/// A View together with the names that enclosing schemas have withheld from the same object.
/// `readOnly` in one branch of an `allOf` must excuse `required` in another, so a schema's meaning
/// depends on the way by which it is reached. A View is the Reading that withholds nothing.
using Reading = std::uint32_t;

/// The NameEdits of one schema.
struct Edits {
  std::vector<Constant> forbidden;
  std::vector<Constant> admitted;
};

class Readings {
 public:
  explicit Readings(Constants& constants);

  Reading add_view(Access access, std::span<const NameEdit> edits);

  /// For the values inside an object or array, and for `not` and `if`, which only test.
  [[nodiscard]] Reading outermost(Reading reading) const { return entries_[reading].view; }
  /// `reading`, also withholding what the schema and those that always apply with it withhold.
  Reading entering(Reading reading, const schema::Node& schema);

  /// Whether this schema's `required` is not to ask for this name.
  bool excuses(Reading reading, const schema::Node& schema, Constant name);
  /// Whether `excuses` has said so under some reading of the view.
  [[nodiscard]] bool has_excused(Reading view, const schema::Node& schema, Constant name) const {
    return excused_.contains({view, &schema, name});
  }
  /// Whether a property with this schema is not sent.
  bool withholds(Reading reading, const schema::Node& property);
  [[nodiscard]] const Edits& edits(Reading reading, const schema::Node& schema) const;

 private:
  struct Entry {
    Access access = Access::kAny;
    Reading view = 0;
    std::vector<Constant> withheld{};                        ///< Ascending.
    std::unordered_map<const schema::Node*, Edits> edits{};  ///< Views only.
  };

  const std::vector<const schema::Node*>& always_with(const schema::Node& schema,
                                                      std::vector<const schema::Node*>& buffer);

  Constants& constants_;
  std::vector<Entry> entries_;
  std::map<std::pair<Reading, std::vector<Constant>>, Reading> by_withheld_;
  std::set<std::tuple<Reading, const schema::Node*, Constant>> excused_;
  std::vector<const schema::Node*> objects_;
  std::vector<const schema::Node*> properties_;
};

}  // namespace semproof::compare
