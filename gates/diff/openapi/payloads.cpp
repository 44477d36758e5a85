#include "gates/diff/openapi/payloads.h"

#include "validator/causes/rules.h"
#include "validator/causes/shape.h"
#include "validator/document/sequence.h"

namespace semproof::diff {
namespace {

using causes::Shape;

constexpr schema::Types kStructured = schema::kArrayType | schema::kObjectType;

schema::Graph graph_of(const openapi::Api& api, Side& side) {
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

}  // namespace

PayloadJudge::PayloadJudge(const openapi::Api& before, const openapi::Api& after,
                           const Comparison& comparison)
    : sides_{&comparison.before, &comparison.after},
      graphs_{graph_of(before, comparison.before), graph_of(after, comparison.after)} {}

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
  const auto breaks = [](const Finding& finding) {
    return finding.breaking && finding.effect != Effect::kSemantic &&
           finding.rule != &causes::kExtensibleEnumChanged;
  };
  if (!carriage.as_text || !any_of(findings, breaks)) {
    return findings;
  }
  // As text, 7 is also "7" and a list of one. So a break in JSON's terms may be none on the wire.
  const bool is_input = carriage.options.role == Role::kInput;
  const Shape sender({is_input ? &old_node : &new_node});
  const Shape reader({is_input ? &new_node : &old_node});
  if (!carriage.whole_text && (sender.types() & kStructured) != 0) {
    return findings;
  }
  bool harmless = accepts_all_text(reader);
  if (const schema::Node* item = is_input && carriage.repeated ? lone_item(reader) : nullptr) {
    causes::Options of_item = carriage.options;
    of_item.default_is_binding = false;
    harmless =
        accepts_all_text(Shape({item})) || judge_.judge(old_node, *item, of_item).breaking == false;
  }
  for (Finding& finding : findings) {
    if (harmless && breaks(finding)) {
      finding.message += ", which refuses nothing on the wire";
      finding.breaking = false;
      finding.level = Level::kMinor;
      finding.severity = Severity::kNote;
      finding.witness.reset();
    }
  }
  return findings;
}

}  // namespace semproof::diff
