#include "validator/evaluate/annotations.h"

#include <algorithm>
#include <unordered_map>

#include "validator/document/pointer.h"
#include "validator/evaluate/evaluator.h"

namespace semproof::evaluate {
namespace {

/// Walks the instance once, which gives the annotations their order and their pointers.
struct Placing {
  std::string_view keyword;
  std::unordered_map<const Value*, std::vector<const schema::Node*>> schemas{};
  std::vector<Annotation> annotations{};

  void visit(const Value& value, const std::string& pointer) {
    if (const auto found = schemas.find(&value); found != schemas.end()) {
      for (const schema::Node* node : found->second) {
        annotations.push_back({node, node->source().find(keyword), &value, pointer});
      }
    }
    for (std::size_t i = 0; i < value.items().size(); ++i) {
      visit(value.items()[i], append_pointer(pointer, i));
    }
    for (const Member& member : value.members()) {
      visit(member.value, append_pointer(pointer, member.key));
    }
  }
};

}  // namespace

Annotated collect_annotations(const schema::Node& schema, const Value& instance,
                              std::string_view keyword, Options options) {
  std::vector<Step> steps;
  Evaluator evaluator(options, nullptr);
  evaluator.collect(keyword, steps);
  const Validity validity = evaluator.run(schema, instance);
  Placing placing{keyword};
  for (const Step& step : steps) {
    std::vector<const schema::Node*>& known = placing.schemas[step.value];
    if (std::find(known.begin(), known.end(), step.schema) == known.end()) {
      known.push_back(step.schema);
    }
  }
  if (!steps.empty()) {
    placing.visit(instance, "");
  }
  return {validity, std::move(placing.annotations)};
}

}  // namespace semproof::evaluate
