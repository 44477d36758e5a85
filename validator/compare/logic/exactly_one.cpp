#include "validator/compare/logic/exactly_one.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

namespace semproof::compare {
namespace {

/// Up to this many branches are excluded pair by pair, which lets unchanged pairs cancel between
/// two versions of a union. More are halved, to keep the size near linear.
constexpr std::size_t kMaxPairwise = 24;

/// As the name of a Tag: the value itself. No member has this name, as it is no string.
constexpr Constant kWholeValue = Constants::kNull;

/// The value, or its member `name` which is then required, is in `set`.
struct Tag {
  Constant name = kWholeValue;
  Constant set = 0;
};

struct Branch {
  Literal literal;
  std::vector<Tag> tags;

  [[nodiscard]] const Tag* tag(Constant name) const {
    const auto at =
        std::find_if(tags.begin(), tags.end(), [name](Tag tag) { return tag.name == name; });
    return at == tags.end() ? nullptr : &*at;
  }
};

using Group = std::vector<const Branch*>;

class Exclusion {
 public:
  explicit Exclusion(Formula& formula) : formula_(formula), constants_(formula.constants()) {}

  Literal of(std::span<const Literal> literals) {
    std::vector<Branch> branches;
    branches.reserve(literals.size());
    Group group;
    for (const Literal literal : literals) {
      group.push_back(&branches.emplace_back(Branch{literal, tags_of(literal)}));
    }
    constraints_.push_back(formula_.any(literals));
    exclude(group);
    return formula_.all(constraints_);
  }

 private:
  std::span<const Literal> conjuncts(const Literal& literal) const {
    return formula_.op(literal) == Op::kAll && !literal.negative() ? formula_[literal].operands()
                                                                   : std::span(&literal, 1);
  }

  bool is(Literal literal, Op op) const {
    return !literal.negative() && formula_.op(literal) == op;
  }

  std::vector<Tag> tags_of(const Literal& branch) const {
    std::vector<Tag> tags;
    std::vector<Constant> required;
    const auto collect = [&](Constant name, const Literal& value) {
      for (const Literal part : conjuncts(value)) {
        if (is(part, Op::kEnum)) {
          tags.push_back({name, formula_[part].subject});
        }
      }
    };
    collect(kWholeValue, branch);
    for (const Literal part : conjuncts(branch)) {
      if (is(part, Op::kRequired)) {
        required.push_back(formula_[part].subject);
      } else if (is(part, Op::kProperty)) {
        collect(formula_[part].subject, formula_[part].operand());
      }
    }
    std::sort(required.begin(), required.end());
    std::erase_if(tags, [&](Tag tag) {
      return tag.name != kWholeValue &&
             !std::binary_search(required.begin(), required.end(), tag.name);
    });
    return tags;
  }

  Kinds shared_kinds(const Branch& left, const Branch& right) const {
    Kinds shared = formula_.may(left.literal) & formula_.may(right.literal);
    for (const Tag tag : left.tags) {
      const Tag* other = right.tag(tag.name);
      const std::span<const Constant> values = constants_.items(tag.set);
      if (other != nullptr && std::none_of(values.begin(), values.end(), [&](Constant value) {
            return constants_.contains(other->set, value);
          })) {
        shared &= tag.name == kWholeValue ? Kinds{0} : other_than(bit(Kind::kObject));
      }
    }
    return shared;
  }

  void exclude(const Group& group) {
    if (group.size() <= kMaxPairwise) {
      exclude_pairs(group);
    } else if (!exclude_by_tag(group)) {
      exclude_halves(group, kEveryKind);
    }
  }

  void exclude_pairs(const Group& group) {
    for (std::size_t first = 0; first < group.size(); ++first) {
      for (std::size_t second = first + 1; second < group.size(); ++second) {
        const Kinds shared = shared_kinds(*group[first], *group[second]);
        if (shared != 0) {
          constraints_.push_back(~formula_.meet(
              {formula_.kinds(shared), group[first]->literal, group[second]->literal}));
        }
      }
    }
  }

  // Two branches with the same tag can hold together only if they list a common value.
  bool exclude_by_tag(const Group& group) {
    std::map<Constant, std::size_t> uses;
    for (const Branch* branch : group) {
      for (const Tag tag : branch->tags) {
        ++uses[tag.name];
      }
    }
    return std::any_of(uses.begin(), uses.end(), [&](const auto& use) {
      return use.second * 2 > group.size() && exclude_by(use.first, group);
    });
  }

  bool exclude_by(Constant name, const Group& group) {
    std::map<Constant, Group> by_value;
    Group tagged;
    Group untagged;
    for (const Branch* branch : group) {
      const Tag* tag = branch->tag(name);
      (tag == nullptr ? untagged : tagged).push_back(branch);
      if (tag != nullptr) {
        for (const Constant value : constants_.items(tag->set)) {
          by_value[value].push_back(branch);
        }
      }
    }
    std::size_t overlap = 0;
    for (const auto& [value, sharing] : by_value) {
      overlap += sharing.size() > 1 ? sharing.size() : 0;
      if (sharing.size() * 2 > group.size() || overlap > group.size()) {
        return false;
      }
    }
    for (const auto& [value, sharing] : by_value) {
      exclude(sharing);
    }
    exclude(untagged);
    constraints_.push_back(~formula_.meet({any_of(tagged), any_of(untagged)}));
    if (name != kWholeValue) {
      exclude_halves(tagged, other_than(bit(Kind::kObject)));
    }
    return true;
  }

  void exclude_halves(std::span<const Branch* const> group, Kinds kinds) {
    const auto relevant = [&](const Branch* branch) {
      return (formula_.may(branch->literal) & kinds) != 0;
    };
    if (std::count_if(group.begin(), group.end(), relevant) < 2) {
      return;
    }
    const auto left = group.first(group.size() / 2);
    const auto right = group.subspan(group.size() / 2);
    constraints_.push_back(~formula_.meet({formula_.kinds(kinds), any_of(left), any_of(right)}));
    exclude_halves(left, kinds);
    exclude_halves(right, kinds);
  }

  Literal any_of(std::span<const Branch* const> group) {
    std::vector<Literal> literals;
    literals.reserve(group.size());
    for (const Branch* branch : group) {
      literals.push_back(branch->literal);
    }
    return formula_.any(literals);
  }

  Formula& formula_;
  const Constants& constants_;
  std::vector<Literal> constraints_;
};

}  // namespace

Literal exactly_one(Formula& formula, std::span<const Literal> branches) {
  return Exclusion(formula).of(branches);
}

}  // namespace semproof::compare
