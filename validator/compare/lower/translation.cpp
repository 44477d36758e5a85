#include "validator/compare/lower/translation.h"

#include <string>
#include <vector>

#include "validator/compare/logic/exactly_one.h"
#include "validator/compare/lower/facets.h"
#include "validator/compare/lower/unevaluated.h"
#include "validator/schema/node.h"

namespace semproof::compare {
namespace {

class Translation {
 public:
  Translation(Lowering& lowering, const schema::Node& schema, Reading reading)
      : lowering_(lowering),
        formula_(lowering.formula()),
        constants_(formula_.constants()),
        readings_(lowering.readings()),
        schema_(schema),
        edits_(readings_.edits(reading, schema)),
        reading_(reading),
        outermost_(readings_.outermost(reading)) {}

  Literal run() {
    std::vector<Literal>& conjuncts = lowering_.conjuncts();
    const std::size_t first = conjuncts.size();
    const schema::Keywords& keywords = schema_.keywords();
    add_values(keywords);
    if (keywords.number != nullptr) {
      add_facets({Facet::kMinimum, Facet::kMaximum, Facet::kMultipleOf});
    }
    if (keywords.string != nullptr) {
      add_facets({Facet::kMinLength, Facet::kMaxLength, Facet::kPattern});
    }
    if (keywords.array != nullptr) {
      add_array(*keywords.array);
    }
    if (keywords.object != nullptr) {
      add_object(*keywords.object);
    }
    add_applicators(keywords);
    for (const Constant name : edits_.forbidden) {
      add(formula_.property(name, kNothing));
    }
    for (const Literal condition : edits_.conditions) {
      add(condition);
    }
    for (const schema::Opaque& opaque : keywords.opaque) {
      add(formula_.opaque(std::string(opaque.keyword) + ' ' + std::string(opaque.identity),
                          {std::string(opaque.message), {&schema_, opaque.keyword}}));
    }
    const Literal result = formula_.all(std::span(conjuncts).subspan(first));
    conjuncts.resize(first);
    return edits_.also_accepted.empty()
               ? result
               : formula_.any({result, formula_.any(edits_.also_accepted)});
  }

 private:
  void add(Literal conjunct) {
    if (conjunct != kEverything) {
      lowering_.conjuncts().push_back(conjunct);
    }
  }

  Literal in_place(const schema::Node* part) {
    return part == nullptr ? kEverything : lowering_.in_place({part, reading_});
  }
  Literal tested(const schema::Node* part) { return lowering_.in_place({part, outermost_}); }
  Literal nested(const schema::Node* part) { return lowering_.nested({part, outermost_}); }

  std::vector<Literal> in_place(schema::Nodes parts) {
    std::vector<Literal> literals;
    literals.reserve(parts.size());
    for (const schema::Node* part : parts) {
      literals.push_back(in_place(part));
    }
    return literals;
  }

  void add_values(const schema::Keywords& keywords) {
    add(formula_.types(readings_.is_raw_bytes(reading_, schema_) ? schema::kStringType
                                                                 : keywords.types));
    if (keywords.constant != nullptr) {
      add(formula_.equal_to(constants_.of(*keywords.constant)));
    }
    if (keywords.enumeration != nullptr) {
      add(formula_.among(constants_.items(constants_.of(*keywords.enumeration))));
    }
  }

  void add_facets(std::initializer_list<Facet> facets) {
    for (const Facet facet : facets) {
      add(translate_facet(formula_, schema_, facet));
    }
  }

  void add_array(const schema::ArrayKeywords& keywords) {
    add_facets({Facet::kMinItems, Facet::kMaxItems, Facet::kUniqueItems});
    std::uint32_t index = 0;
    for (const schema::Node* item : keywords.prefix) {
      add(formula_.item(index++, nested(item)));
    }
    if (keywords.rest != nullptr) {
      add(formula_.at_most(0, ~nested(keywords.rest), index));
    }
    if (keywords.contains != nullptr) {
      const Literal match = nested(keywords.contains);
      add(formula_.at_most(keywords.max_contains, match, 0));
      if (keywords.min_contains > 0) {
        add(formula_.any({~formula_.kind(Kind::kArray),
                          ~formula_.at_most(keywords.min_contains - 1, match, 0)}));
      }
    }
    if (keywords.unevaluated != nullptr) {
      add(unevaluated_items(lowering_, schema_, reading_));
    }
  }

  void add_object(const schema::ObjectKeywords& keywords) {
    add_facets({Facet::kMinProperties, Facet::kMaxProperties});
    for (const schema::Property& property : keywords.properties) {
      const Constant name = constants_.of_string(property.name);
      const bool withheld =
          readings_.withholds(reading_, *property.schema) && !readings_.keeps(reading_, property);
      if (!edits_.untyped.contains(name)) {
        add(formula_.property(name, withheld ? kNothing : nested(property.schema)));
      }
    }
    for (const std::string_view name : keywords.required) {
      add(required(name));
    }
    for (const schema::PatternProperty& entry : keywords.pattern_properties) {
      add(formula_.members(formula_.pattern(*entry.pattern, {&schema_, "patternProperties"}),
                           nested(entry.schema)));
    }
    if (keywords.additional != nullptr && nested(keywords.additional) != kEverything) {
      const Literal admitted = formula_.among(edits_.admitted);
      add(formula_.members(
          formula_.all({additional_names(formula_, keywords, &schema_), ~admitted}),
          nested(keywords.additional)));
    }
    if (keywords.names != nullptr) {
      add(formula_.members(~nested(keywords.names), kNothing));
    }
    for (const schema::Dependency& dependency : keywords.dependencies) {
      add_dependency(dependency);
    }
    if (keywords.unevaluated != nullptr) {
      add(unevaluated_properties(lowering_, schema_, reading_));
    }
  }

  Literal required(std::string_view text) {
    const Constant name = constants_.of_string(text);
    return readings_.excuses(reading_, schema_, name) ? kEverything : formula_.required(name);
  }

  void add_dependency(const schema::Dependency& dependency) {
    const Literal absent = formula_.property(constants_.of_string(dependency.name), kNothing);
    for (const std::string_view name : dependency.required) {
      add(formula_.any({absent, required(name)}));
    }
    add(formula_.any({absent, in_place(dependency.schema)}));
  }

  void add_applicators(const schema::Keywords& keywords) {
    for (const schema::Nodes parts : {keywords.references, keywords.all_of}) {
      for (const schema::Node* part : parts) {
        add(in_place(part));
      }
    }
    if (!keywords.any_of.empty()) {
      add(formula_.any(in_place(keywords.any_of)));
    }
    if (!keywords.one_of.empty()) {
      const std::vector<Literal> branches = in_place(keywords.one_of);
      add(readings_.is_exclusive(reading_, schema_) ? exactly_one(formula_, branches)
                                                    : formula_.any(branches));
    }
    if (keywords.negated != nullptr) {
      add(~tested(keywords.negated));
    }
    if (keywords.condition != nullptr) {
      const Literal condition = tested(keywords.condition);
      add(formula_.any({~condition, in_place(keywords.then)}));
      add(formula_.any({condition, in_place(keywords.otherwise)}));
    }
  }

  Lowering& lowering_;
  Formula& formula_;
  Constants& constants_;
  Readings& readings_;
  const schema::Node& schema_;
  const Edits& edits_;
  Reading reading_;
  Reading outermost_;
};

}  // namespace

Literal translate_schema(Lowering& lowering, const schema::Node& schema, Reading reading) {
  return Translation(lowering, schema, reading).run();
}

Literal additional_names(Formula& formula, const schema::ObjectKeywords& keywords,
                         const schema::Node* schema) {
  std::vector<Constant> declared;
  declared.reserve(keywords.properties.size());
  for (const schema::Property& property : keywords.properties) {
    declared.push_back(formula.constants().of_string(property.name));
  }
  std::vector<Literal> claimed{formula.among(declared)};
  for (const schema::PatternProperty& entry : keywords.pattern_properties) {
    claimed.push_back(formula.pattern(*entry.pattern, {schema, "patternProperties"}));
  }
  return ~formula.any(claimed);
}

}  // namespace semproof::compare
