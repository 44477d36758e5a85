// Builds an object. Names that an atom mentions are slots; every other name is known only by its
// region, that is, by which of the `kMembers` rules apply to it.
//
// Soundness: a demand that some member fail a rule is met by a slot, by a fresh member that an
// earlier demand made, or by a new one in some region, and all of these are tried. Members that
// only the least size asks for are independent of each other, so they are added greedily.

#include <algorithm>
#include <functional>
#include <vector>

#include "validator/base/sequence.h"
#include "validator/compare/search/builders.h"

namespace semproof::compare {
namespace {

/// Members with a name in `names` have their value in `value`; or, as a demand, one of them does.
struct MemberRule {
  Literal names;
  Literal value;
  Reasons why = 0;
};

struct Slot {
  Constant name = 0;
  Literal value;
  bool present = false;
  bool ruled = false;  ///< Whether `value` takes in the rules yet.
  Reasons why = 0;
};

class ObjectBuilder {
 public:
  ObjectBuilder(Search& search, Facts atoms)
      : search_(search), formula_(search.formula()), all_reasons_(reasons_of(atoms)) {
    slots_.reserve(atoms.size());
    for (const Fact& fact : atoms) {
      add(formula_[fact.literal], fact.literal.negative(), fact.why);
    }
    merge_slots();
  }

  Attempt build() {
    for (Slot& slot : slots_) {
      if (slot.present && search_.find(value_of(slot)).empty()) {
        return Attempt::none(slot.why);
      }
    }
    if (!demands_.empty() || sizes_.least > 0) {
      unmentioned_ = formula_.meet(
          {formula_.kind(Kind::kString),
           ~formula_.among(mapped(slots_, [](const Slot& slot) { return slot.name; }))});
    }
    for (const MemberRule& demand : demands_) {
      Reasons why = demand.why;
      if (is_hopeless(demand, why)) {
        return Attempt::none(why);
      }
    }
    const std::size_t present = count_of(slots_, [](const Slot& slot) { return slot.present; });
    Attempt result = sizes_.least > sizes_.most ? Attempt::none() : place(0, present);
    result.why = all_reasons_;
    return result;
  }

 private:
  using Visitor = std::function<Attempt(MemberRule)>;

  void add(const Vertex& atom, bool negative, Reasons why) {
    sizes_.add(atom, negative);
    if (atom.op == Op::kRequired) {
      slots_.push_back({atom.subject, kEverything.negated_if(negative), !negative, false, why});
    } else if (atom.op == Op::kProperty) {
      slots_.push_back({atom.subject, atom.operand().negated_if(negative), negative, false, why});
    } else if (atom.op == Op::kMembers) {
      (negative ? demands_ : rules_)
          .push_back({atom.operand(0), atom.operand(1).negated_if(negative), why});
    }
  }

  void merge_slots() {
    std::sort(slots_.begin(), slots_.end(),
              [](const Slot& left, const Slot& right) { return left.name < right.name; });
    std::size_t kept = 0;
    std::vector<Literal> values;
    for (std::size_t next = 0; next < slots_.size();) {
      Slot merged = slots_[next];
      values.clear();
      for (; next < slots_.size() && slots_[next].name == merged.name; ++next) {
        values.push_back(slots_[next].value);
        merged.present = merged.present || slots_[next].present;
        merged.why |= slots_[next].why;
      }
      merged.value = formula_.meet(values);
      slots_[kept++] = merged;
    }
    slots_.resize(kept);
  }

  Literal value_of(Slot& slot) {
    if (!std::exchange(slot.ruled, true)) {
      for (const MemberRule& rule : rules_) {
        if (search_.interpreter().holds(rule.names, slot.name)) {
          slot.value = formula_.meet({slot.value, rule.value});
          slot.why |= rule.why;
        }
      }
    }
    return slot.value;
  }

  bool may_serve(const Slot& slot, const MemberRule& demand) {
    return search_.interpreter().test(demand.names, slot.name) != Truth::kFalse;
  }

  MemberRule both(const MemberRule& left, const MemberRule& right) {
    return {formula_.meet({left.names, right.names}), formula_.meet({left.value, right.value})};
  }

  bool is_empty(const MemberRule& member) {
    return search_.find(member.names).empty() || search_.find(member.value).empty();
  }

  /// Visits each region that has such a member, until a visit finds something.
  Attempt each_region(MemberRule member, std::size_t next, const Visitor& visit) {
    if (search_.find(member.names).empty()) {
      return Attempt::none();
    }
    if (next == rules_.size()) {
      return is_empty(member) ? Attempt::none() : visit(member);
    }
    const MemberRule inside = both(member, rules_[next]);
    Attempt result = each_region(both(member, {~rules_[next].names, kEverything}), next + 1, visit);
    if (!result.found() && !is_empty(inside)) {
      result.try_also(each_region(inside, next + 1, visit));
    }
    return result;
  }

  /// Whether a demand fails even on its own. Adds to `why` what that rests on.
  bool is_hopeless(const MemberRule& demand, Reasons& why) {
    for (Slot& slot : slots_) {
      if (may_serve(slot, demand)) {
        if (!search_.find(formula_.meet({value_of(slot), demand.value})).empty()) {
          return false;
        }
        why |= slot.why;
      }
    }
    for (const MemberRule& rule : rules_) {
      why |= rule.why;
    }
    return each_region(both(demand, {unmentioned_, kEverything}), 0,
                       [](MemberRule) { return Attempt::member(Constants::kNull); })
        .empty();
  }

  Attempt place(std::size_t next, std::size_t size) {
    search_.budget().spend();
    if (size > sizes_.most) {
      return Attempt::none();
    }
    if (next == demands_.size()) {
      return finish();
    }
    const MemberRule demand = demands_[next];
    Attempt result;
    for (Slot& slot : slots_) {
      if (!may_serve(slot, demand)) {
        continue;
      }
      const Literal value = formula_.meet({value_of(slot), demand.value});
      if (search_.find(value).empty()) {
        continue;
      }
      const Slot old = std::exchange(slot, {slot.name, value, true, true, slot.why});
      result.try_also(place(next + 1, size + (old.present ? 0 : 1)));
      slot = old;
      if (result.found()) {
        return result;
      }
    }
    // NOLINTNEXTLINE(modernize-loop-convert): `place` may move the elements.
    for (std::size_t index = 0; index < fresh_.size(); ++index) {
      const MemberRule old = std::exchange(fresh_[index], both(fresh_[index], demand));
      result.try_also(is_empty(fresh_[index]) ? Attempt::none() : place(next + 1, size));
      fresh_[index] = old;
      if (result.found()) {
        return result;
      }
    }
    result.try_also(
        each_region(both(demand, {unmentioned_, kEverything}), 0, [&](MemberRule member) {
          fresh_.push_back(member);
          const Attempt rest = place(next + 1, size + 1);
          fresh_.pop_back();
          return rest;
        }));
    return result;
  }

  Attempt finish() {
    std::vector<Constant> names;
    Attempt result = search_.find_distinct(
        mapped(fresh_, [](const MemberRule& rule) { return rule.names; }), names);
    if (!result.found()) {
      return result;
    }
    std::vector<Field> fields;
    const auto add_field = [&](Constant name, Literal goal) {
      const Attempt value = search_.find(goal);
      if (!value.empty()) {
        result = value.found() ? result : value;
        fields.push_back({name, value.value});
      }
    };
    for (std::size_t index = 0; index < names.size(); ++index) {
      add_field(names[index], fresh_[index].value);
    }
    for (const bool present : {true, false}) {
      for (Slot& slot : slots_) {
        if (slot.present == present && (present || fields.size() < sizes_.least)) {
          add_field(slot.name, value_of(slot));
        }
      }
    }
    if (fields.size() < sizes_.least) {
      const Attempt padded = pad(names, fields);
      result = padded.found() ? result : padded;
    }
    return result.found() ? Attempt::member(search_.constants().of_fields(std::move(fields)))
                          : result;
  }

  Attempt pad(const std::vector<Constant>& taken, std::vector<Field>& fields) {
    const MemberRule any_fresh{formula_.meet({unmentioned_, ~formula_.among(taken)}), kEverything};
    return each_region(any_fresh, 0, [&](MemberRule member) {
      const Attempt value = search_.find(member.value);
      if (!value.found() || sizes_.least > kMaxWitnessSize) {
        return value.found() ? too_large(search_) : value;
      }
      std::vector<Constant> names;
      const Attempt enough =
          search_.find_several(member.names, sizes_.least - fields.size(), names);
      for (const Constant name : names) {
        fields.push_back({name, value.value});
      }
      return enough;
    });
  }

  Search& search_;
  Formula& formula_;
  Reasons all_reasons_;
  Sizes sizes_;
  std::vector<Slot> slots_;
  std::vector<MemberRule> rules_;
  std::vector<MemberRule> demands_;
  std::vector<MemberRule> fresh_;
  Literal unmentioned_;
};

}  // namespace

Attempt build_object(Search& search, Facts atoms) { return ObjectBuilder(search, atoms).build(); }

}  // namespace semproof::compare
