#pragma once

// The payloads of an API share their components, and these refer to one another. Walking all that
// each payload reaches would take operations times components. So what a long walk has found below
// a property is kept, and a later payload that comes to that property takes it over.

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "validator/causes/exemptions.h"
#include "validator/causes/reach.h"
#include "validator/causes/site.h"

namespace semproof::causes {

/// A finding, with the site at which it was made.
struct Ruling {
  std::size_t site = 0;
  Finding finding;
  /// Set if it rests on values that differ in this direction, which another payload may not have.
  std::optional<Direction> direction{};
};

struct Precedent {
  Reach::Id node = 0;
  std::array<bool, 2> explained{};
  std::shared_ptr<Exemptions> exemptions;
};

class Survey;

/// Holds for one set of Options.
class Precedents {
 public:
  /// Null unless the site is a property that an earlier walk went far below.
  [[nodiscard]] const Precedent* find(const Site& site) const;
  /// All that was found below, as indexes for `ruling`.
  [[nodiscard]] std::vector<std::size_t> below(const Precedent& precedent) const {
    return reach_.marks_from(precedent.node);
  }
  [[nodiscard]] const Ruling& ruling(std::size_t index) const { return rulings_[index]; }

  /// Keeps what a finished walk found.
  void keep(const Survey& survey, std::vector<Ruling> rulings);

 private:
  using Key = std::tuple<NodeList, NodeList, std::string_view>;

  Reach reach_;
  std::vector<Ruling> rulings_;
  std::map<Key, Precedent> by_property_;
};

}  // namespace semproof::causes
