#include "tools/fuzzers/target.h"
#include "validator/causes/judge.h"
#include "validator/document/reader.h"
#include "validator/evaluate/evaluate.h"
#include "validator/schema/graph.h"

using namespace semproof;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzzing::run(bytes, size, [](const std::string& text) {
    // Two schemas and a document. What the validator says of that must fit the verdict.
    const Value parts = parse_json(text);
    if (parts.items().size() != 3) {
      return;
    }
    schema::Graph graph({.lenient = true});
    const schema::Node& before = graph.root(parts.items()[0], "before.json");
    const schema::Node& after = graph.root(parts.items()[1], "after.json");
    graph.verify(before);
    graph.verify(after);
    const causes::Conclusion verdict = causes::Judge().judge(before, after);
    const evaluate::Validity was = evaluate::validate(before, parts.items()[2]);
    const evaluate::Validity is = evaluate::validate(after, parts.items()[2]);
    if (was != is && was != evaluate::Validity::kNotMeasured &&
        is != evaluate::Validity::kNotMeasured) {
      fuzzing::require((was == evaluate::Validity::kValid ? verdict.narrows : verdict.widens) !=
                       false);
    }
  });
}
