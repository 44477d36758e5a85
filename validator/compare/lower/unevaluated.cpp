#include "validator/compare/lower/unevaluated.h"

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "validator/schema/node.h"

namespace semproof::compare {
namespace {

/// Deeper chains of subschemas for the same value make the keyword opaque.
constexpr unsigned kMaxCoverDepth = 1000;

/// Something that a keyword marks as evaluated.
struct Cover {
  enum class Of : std::uint8_t {
    kEverything,
    kName,     ///< `id` is the name.
    kPrefix,   ///< `id` is its length.
    kMatches,  ///< `id` is the code of a literal, over names or over items.
    kUnknown,  ///< `id` is the identity of an opaque keyword, as a string.
  };
  Of of = Of::kEverything;
  std::uint32_t id = 0;

  friend auto operator<=>(const Cover&, const Cover&) = default;
};

/// Each cover with the conditions of which one puts it into effect.
using Coverage = std::map<Cover, std::vector<Literal>>;

class Unevaluated {
 public:
  Unevaluated(Lowering& lowering, const schema::Node& schema, Reading reading, Kind kind)
      : lowering_(lowering),
        formula_(lowering.formula()),
        schema_(schema),
        kind_(kind),
        outermost_(lowering.readings().outermost(reading)),
        value_(lowering.nested({keyword_of(schema.keywords()), outermost_})),
        reading_(reading) {}

  Literal run() {
    if (value_ == kEverything) {
      return kEverything;
    }
    Literal everything = kNothing;
    std::vector<Constant> unknowns;
    for (const auto& [cover, conditions] : gather(schema_, reading_, 0)) {
      const Literal condition = formula_.any(conditions);
      if (cover.of == Cover::Of::kEverything) {
        everything = condition;
      } else if (cover.of == Cover::Of::kUnknown) {
        unknowns.push_back(cover.id);
      } else if (cover.of != Cover::Of::kMatches) {
        listed_.emplace_back(cover.id, condition);
      } else if (condition == kEverything) {
        always_matched_.push_back({cover.id});
      } else {
        matched_if_.emplace_back(Literal{cover.id}, condition);
      }
    }
    if (too_deep_ || matched_if_.size() > kMaxConditionalCovers) {
      return unknown(std::to_string(formula_.size()), "depends on too many subschemas", {});
    }
    const Literal known = formula_.any({everything, constraint()});
    if (unknowns.empty()) {
      return known;
    }
    // An unknown keyword can only evaluate more, and so only rescue values.
    const Constant identity = formula_.constants().set_of(std::move(unknowns));
    return formula_.any(
        {known, unknown("+" + std::to_string(identity),
                        "depends on a subschema that cannot be read", {&known, 1})});
  }

 private:
  const schema::Node* keyword_of(const schema::Keywords& keywords) const {
    if (kind_ == Kind::kObject) {
      return keywords.object == nullptr ? nullptr : keywords.object->unevaluated;
    }
    return keywords.array == nullptr ? nullptr : keywords.array->unevaluated;
  }

  Literal unknown(const std::string& identity, std::string_view why,
                  std::span<const Literal> operands) {
    const std::string_view keyword =
        kind_ == Kind::kObject ? "unevaluatedProperties" : "unevaluatedItems";
    Doubt doubt{std::string(keyword) + ' ' + std::string(why), {&schema_, keyword}};
    return formula_.any(
        {~formula_.kind(kind_), formula_.opaque(std::string(keyword) + identity, doubt, operands)});
  }

  // What a schema covers if it holds, leaving aside its own `unevaluated` keyword.
  Coverage gather(const schema::Node& schema, Reading reading, unsigned depth) {
    const schema::Keywords& keywords = schema.keywords();
    Coverage coverage = own_covers(schema);
    const auto include = [&](const schema::Node* part, Reading under, Literal condition) {
      if (part == nullptr) {
        return;
      }
      for (const auto& [cover, conditions] : coverage_of({part, under}, depth + 1)) {
        coverage[cover].push_back(formula_.meet({condition, formula_.any(conditions)}));
      }
    };
    for (const schema::Nodes parts : {keywords.references, keywords.all_of}) {
      for (const schema::Node* part : parts) {
        include(part, reading, kEverything);
      }
    }
    for (const schema::Nodes branches : {keywords.any_of, keywords.one_of}) {
      for (const schema::Node* branch : branches) {
        include(branch, reading, lowering_.in_place({branch, reading}));
      }
    }
    if (keywords.condition != nullptr) {
      const Literal condition = lowering_.in_place({keywords.condition, outermost_});
      include(keywords.condition, outermost_, condition);
      include(keywords.then, reading, condition);
      include(keywords.otherwise, reading, ~condition);
    }
    if (kind_ == Kind::kObject && keywords.object != nullptr) {
      for (const schema::Dependency& dependency : keywords.object->dependencies) {
        include(dependency.schema, reading,
                formula_.required(formula_.constants().of_string(dependency.name)));
      }
    }
    return coverage;
  }

  const Coverage& coverage_of(Place place, unsigned depth) {
    const auto [at, added] = memo_.try_emplace({place.schema, place.reading});
    too_deep_ = too_deep_ || depth > kMaxCoverDepth;
    if (added && !too_deep_) {
      at->second = keyword_of(place.schema->keywords()) != nullptr
                       ? Coverage{{Cover{}, {kEverything}}}
                       : gather(*place.schema, lowering_.inner_reading(place), depth);
    }
    return at->second;
  }

  Coverage own_covers(const schema::Node& schema) {
    const schema::Keywords& keywords = schema.keywords();
    Constants& constants = formula_.constants();
    Coverage coverage;
    const auto cover = [&](Cover::Of of, std::uint32_t id) { coverage[{of, id}] = {kEverything}; };
    if (kind_ == Kind::kObject && keywords.object != nullptr) {
      for (const Constant name : lowering_.readings().edits(outermost_, schema).admitted) {
        cover(Cover::Of::kName, name);
      }
      for (const schema::Property& property : keywords.object->properties) {
        cover(Cover::Of::kName, constants.of_string(property.name));
      }
      for (const schema::PatternProperty& entry : keywords.object->pattern_properties) {
        cover(Cover::Of::kMatches,
              formula_.pattern(*entry.pattern, {&schema, "patternProperties"}).code);
      }
      if (keywords.object->additional != nullptr) {
        cover(Cover::Of::kEverything, 0);
      }
    }
    if (kind_ == Kind::kArray && keywords.array != nullptr) {
      cover(Cover::Of::kPrefix, static_cast<std::uint32_t>(keywords.array->prefix.size()));
      if (keywords.array->contains != nullptr && keywords.array->contains_evaluates) {
        cover(Cover::Of::kMatches, lowering_.nested({keywords.array->contains, outermost_}).code);
      }
      if (keywords.array->rest != nullptr) {
        cover(Cover::Of::kEverything, 0);
      }
    }
    for (const schema::Opaque& opaque : keywords.opaque) {
      cover(Cover::Of::kUnknown,
            constants.of_string(std::string(opaque.keyword) + ' ' + std::string(opaque.identity)));
    }
    return coverage;
  }

  // For each subset of the conditional matches: one of them is in effect, or the value satisfies
  // the keyword without their help.
  Literal constraint() {
    std::vector<Literal> clauses;
    for (std::size_t subset = 0; subset < (std::size_t{1} << matched_if_.size()); ++subset) {
      std::vector<Literal> ways;
      std::vector<Literal> matched = always_matched_;
      for (std::size_t index = 0; index < matched_if_.size(); ++index) {
        const auto [match, condition] = matched_if_[index];
        if (((subset >> index) & 1U) != 0) {
          ways.push_back(condition);
        } else {
          matched.push_back(match);
        }
      }
      const Literal exempt = formula_.any(matched);
      ways.push_back(kind_ == Kind::kObject ? other_members(exempt) : other_items(exempt));
      clauses.push_back(formula_.any(ways));
    }
    return formula_.all(clauses);
  }

  Literal other_members(Literal exempt) {
    std::vector<Literal> parts;
    std::vector<Constant> names;
    for (const auto& [name, condition] : listed_) {
      names.push_back(name);
      if (condition != kEverything) {
        const Literal member =
            exempt == kNothing
                ? formula_.property(name, value_)
                : formula_.members(formula_.all({formula_.equal_to(name), ~exempt}), value_);
        parts.push_back(formula_.any({condition, member}));
      }
    }
    parts.push_back(formula_.members(~formula_.any({formula_.among(names), exempt}), value_));
    return formula_.all(parts);
  }

  // Some prefix is in effect, the empty one at least, and all that follows it is acceptable.
  Literal other_items(Literal exempt) {
    const Literal refused = ~formula_.any({exempt, value_});
    std::vector<Literal> ways;
    std::uint32_t certain = 0;
    for (const auto& [length, condition] : listed_) {
      if (condition == kEverything) {
        certain = length;
        ways.clear();
      } else {
        ways.push_back(formula_.meet({condition, formula_.at_most(0, refused, length)}));
      }
    }
    ways.push_back(formula_.at_most(0, refused, certain));
    return formula_.any(ways);
  }

  Lowering& lowering_;
  Formula& formula_;
  const schema::Node& schema_;
  Kind kind_;
  Reading outermost_;
  Literal value_;
  Reading reading_;
  std::map<std::pair<const schema::Node*, Reading>, Coverage> memo_;
  bool too_deep_ = false;
  std::vector<std::pair<std::uint32_t, Literal>> listed_;  ///< Names or prefixes, ascending.
  std::vector<Literal> always_matched_;
  std::vector<std::pair<Literal, Literal>> matched_if_;
};

}  // namespace

Literal unevaluated_properties(Lowering& lowering, const schema::Node& schema, Reading reading) {
  return Unevaluated(lowering, schema, reading, Kind::kObject).run();
}

Literal unevaluated_items(Lowering& lowering, const schema::Node& schema, Reading reading) {
  return Unevaluated(lowering, schema, reading, Kind::kArray).run();
}

}  // namespace semproof::compare
