#include "gates/contracts/openapi/payloads.h"

#include <fmt/core.h>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/causes/rules.h"
#include "validator/causes/shape.h"

namespace semproof::contracts {
namespace {

using causes::Shape;

constexpr schema::Types kStructured = schema::kArrayType | schema::kObjectType;

schema::Graph graph_of(const openapi::Api& api, Source& side) {
  return schema::Graph(
      {.dialect = api.dialect, .lenient = true, .loader = side.loader(api.root.document->name)});
}

bool accepts_all_text(const Shape& shape) {
  const causes::NodeList closure = shape.closure();
  return closure.size() == shape.nodes().size() && all_of(closure, [](const schema::Node* node) {
           const schema::Keywords& keywords = node->keywords();
           return (keywords.types & schema::kStringType) != 0 && keywords.string == nullptr &&
                  keywords.format.empty() && keywords.constant == nullptr &&
                  keywords.enumeration == nullptr && keywords.opaque.empty();
         });
}

/// The schema of the items, if the schema is an array that takes any one of them alone.
const schema::Node* lone_item(const Shape& shape) {
  const causes::NodeList substance = shape.substance();
  if (substance.size() != 1 || shape.closure().size() != shape.nodes().size()) {
    return nullptr;
  }
  const schema::Keywords& keywords = substance.front()->keywords();
  const schema::ArrayKeywords* array = keywords.array;
  return (keywords.types & ~schema::kNullType) == schema::kArrayType && array != nullptr &&
                 array->min_items <= 1 && array->max_items >= 1 && array->prefix.empty() &&
                 array->contains == nullptr && keywords.constant == nullptr &&
                 keywords.enumeration == nullptr && keywords.opaque.empty()
             ? array->rest
             : nullptr;
}

/// The new `type` of each field or item that is sent as a scalar and read as any text.
std::vector<Location> parts_read_as_text(const Shape& sender, const Shape& reader,
                                         bool reader_is_new) {
  std::vector<std::pair<Shape, Shape>> parts{{sender.item(0), reader.item(0)}};
  for (const std::string_view name : sender.declared()) {
    parts.emplace_back(sender.member(name), reader.member(name));
  }
  std::vector<Location> places;
  for (const auto& [sent, read] : parts) {
    const schema::Node* typed = (reader_is_new ? read : sent).holder("type");
    if (typed != nullptr && (sent.types() & kStructured) == 0 && accepts_all_text(read)) {
      places.push_back(typed->location("type"));
    }
  }
  return places;
}

}  // namespace

PayloadJudge::PayloadJudge(const openapi::Api& before, const openapi::Api& after,
                           const Comparison& comparison)
    : sides_{&comparison.before, &comparison.after},
      graphs_{graph_of(before, comparison.before), graph_of(after, comparison.after)},
      subtypes_({before, graphs_[0]}, {after, graphs_[1]}) {}

const schema::Node& PayloadJudge::node(std::size_t side, const openapi::Part& part) {
  static const Value kAnything = Value::object();
  try {
    schema::Graph& graph = graphs_.at(side);
    const schema::Node& found =
        part.get().is_null() ? graph.root(kAnything, "") : graph.root(part.document, part.pointer);
    graph.verify(found);
    return found;
  } catch (const InputError& error) {
    throw sides_.at(side)->described(error);
  }
}

bool PayloadJudge::was_structured(const openapi::Part& schema) {
  return (Shape({&node(0, schema)}).types() & kStructured) != 0;
}

std::vector<Finding> PayloadJudge::judge(const openapi::Part& before, const openapi::Part& after,
                                         const Carriage& carriage) {
  const schema::Node& old_node = node(0, before);
  const schema::Node& new_node = node(1, after);
  std::vector<Finding> findings = judge_.judge(old_node, new_node, carriage.options).findings;
  excuse_text(old_node, new_node, carriage, findings);
  append(findings, judge_subtypes(old_node, new_node, carriage.options));
  return findings;
}

std::vector<Finding> PayloadJudge::judge_subtypes(const schema::Node& before,
                                                  const schema::Node& after,
                                                  causes::Options options) {
  std::vector<Finding> findings;
  options.default_is_binding = false;
  for (const Subtype& subtype : subtypes_.below(before, after)) {
    options.noun = fmt::format("the subtype `{}`", subtype.value);
    if (subtype.before == nullptr || subtype.after == nullptr) {
      const bool lost = subtype.after == nullptr;
      findings.push_back(
          change_finding(causes::kDiscriminatorChanged, subtype.holder->location("discriminator"),
                         options.noun + (lost ? " was removed" : " was added"),
                         lost ? Effect::kNarrowing : Effect::kWidening,
                         lost == (options.role == Role::kInput) ? Level::kMajor : Level::kMinor));
      continue;
    }
    graphs_[0].verify(*subtype.before);
    graphs_[1].verify(*subtype.after);
    for (Finding& finding : judge_.judge(*subtype.before, *subtype.after, options).findings) {
      finding.message += contains(finding.message, options.noun) ? "" : ", in " + options.noun;
      if (!holds(Shape({&after}).nodes(), subtype.holder)) {
        finding.witness.reset();  // It would be only a part of the payload.
      }
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

void PayloadJudge::excuse_text(const schema::Node& before, const schema::Node& after,
                               const Carriage& carriage, std::vector<Finding>& findings) {
  const auto breaks = [](const Finding& finding) {
    return finding.breaking && finding.effect != Effect::kSemantic &&
           finding.rule != &causes::kExtensibleEnumChanged;
  };
  if (!carriage.as_text || !any_of(findings, breaks)) {
    return;
  }
  // As text, 7 is also "7" and a list of one. So a break in JSON's terms may be none on the wire.
  const bool is_input = carriage.options.role == Role::kInput;
  const Shape sender({is_input ? &before : &after});
  const Shape reader({is_input ? &after : &before});
  const bool is_scalar = carriage.whole_text || (sender.types() & kStructured) == 0;
  const std::vector<Location> retyped = parts_read_as_text(sender, reader, is_input);
  bool harmless = is_scalar && accepts_all_text(reader);
  if (const schema::Node* item =
          is_scalar && is_input && carriage.takes_lone_item ? lone_item(reader) : nullptr) {
    causes::Options of_item = carriage.options;
    of_item.default_is_binding = false;
    harmless =
        accepts_all_text(Shape({item})) || judge_.judge(before, *item, of_item).breaking == false;
  }
  for (Finding& finding : findings) {
    if ((harmless || holds(retyped, finding.location)) && breaks(finding)) {
      finding.message += ", which refuses nothing on the wire";
      finding.breaking = false;
      finding.level = Level::kMinor;
      finding.severity = Severity::kNote;
      finding.witness.reset();
    }
  }
}

}  // namespace semproof::contracts
