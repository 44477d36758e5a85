#include "tools/benchmarks/bench.h"
#include "tools/valijson/library.h"

namespace semproof::bench {

double valijson_seconds(const std::string& schema, const std::vector<std::string>& documents) try {
  using Adapter = valijson::adapters::NlohmannJsonAdapter;
  constexpr int kLoops = 10;
  const nlohmann::json source = nlohmann::json::parse(schema);
  const std::string draft = source.value("$schema", "");
  if (draft.find("draft-0") == std::string::npos) {
    return 0;
  }
  valijson::Schema compiled;
  valijson::SchemaParser(draft.find("draft-04") != std::string::npos
                             ? valijson::SchemaParser::kDraft4
                             : valijson::SchemaParser::kDraft7)
      .populateSchema(Adapter(source), compiled);
  valijson::Validator validator;
  bool valid = true;
  double seconds = 0;
  for (const std::string& text : documents) {
    const nlohmann::json document = nlohmann::json::parse(text);
    // The first pass compiles the patterns.
    valid = valid && validator.validate(compiled, Adapter(document), nullptr);
    seconds += seconds_of([&] {
      for (int loop = 0; loop < kLoops && valid; ++loop) {
        valid = validator.validate(compiled, Adapter(document), nullptr);
      }
    });
  }
  return valid ? seconds / kLoops : 0;
} catch (const std::exception&) {
  return 0;
}

}  // namespace semproof::bench
