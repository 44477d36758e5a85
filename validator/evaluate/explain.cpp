#include "validator/evaluate/explain.h"

#include <algorithm>
#include <set>

#include "validator/evaluate/evaluator.h"

namespace semproof::evaluate {

Explanation explain(const schema::Node& schema, const Value& instance, Options options) {
  Explanation explanation{.validity = validate(schema, instance, options)};
  if (explanation.validity == Validity::kValid) {
    return explanation;
  }
  std::vector<Fault> faults;
  Evaluator evaluator(options, &faults);
  evaluator.run(schema, instance);
  // Doubts do not matter beside a refusal, and a refusal inside a doubtful part proves nothing.
  std::erase_if(faults, [&](const Fault& fault) {
    return (fault.problem == Fault::Problem::kUndecided) !=
           (explanation.validity == Validity::kNotMeasured);
  });
  std::set<std::pair<std::string, std::string>> seen;
  for (const Fault& fault : faults) {
    Violation violation = describe(fault);
    if (seen.emplace(violation.pointer, violation.message).second) {
      explanation.violations.push_back(std::move(violation));
    }
  }
  if (explanation.violations.empty()) {
    const bool invalid = explanation.validity == Validity::kInvalid;
    explanation.violations.push_back(
        {.kind = invalid ? Violation::Kind::kRefused : Violation::Kind::kUndecided,
         .schema = &schema,
         .instance = &instance,
         .position = instance.position(),
         .message = "finding the cause needs more steps than the limit allows"});
  }
  std::stable_sort(explanation.violations.begin(), explanation.violations.end(),
                   [](const Violation& a, const Violation& b) { return a.position < b.position; });
  return explanation;
}

}  // namespace semproof::evaluate
