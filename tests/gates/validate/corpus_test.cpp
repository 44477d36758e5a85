#include <gtest/gtest.h>

#include <map>

#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

TEST(ValidateCorpora, SchemaStoreExamplesGetTheirLabels) {
  SEMPROOF_NEEDS_CORPORA();
  const std::string store = corpus_path("schemastore/");
  std::map<std::string, std::map<std::string, bool>> by_schema;
  for (const Value& example : json_lines(store + "examples.jsonl")) {
    by_schema[store + std::string(example["schema"].as_string())]
             [store + std::string(example["file"].as_string())] = example["valid"].as_boolean();
  }
  const Sandbox box;
  int judged = 0;
  for (const auto& [schema, labels] : by_schema) {
    std::vector<std::string> command{"validate", "--format=json", "--formats=ignore",    "--schema",
                                     schema,     "--resolve",     store + "schemas/json"};
    for (const auto& [file, valid] : labels) {
      command.push_back(file);
    }
    const Outcome outcome = box.run_semproof(command);
    EXPECT_LE(outcome.status, 1) << schema << outcome.err;
    const Value report = outcome.json();
    for (const Value& subject : report["subjects"].items()) {
      const std::string name(subject["name"].as_string());
      EXPECT_EQ(to_json(subject["valid"]), labels.at(name) ? "true" : "false") << name;
      ++judged;
    }
  }
  EXPECT_EQ(judged, 1596);
}

TEST(ValidateCorpora, FieldCasesAreRight) {
  SEMPROOF_NEEDS_CORPORA();
  const Sandbox box;
  for (const Value& sample : field_cases("validate", 11)) {
    const Outcome outcome = box.run_semproof(
        {"validate", "--schema", box.write("schema.json", to_json(sample["schema"])),
         box.write(sample["file_name"].as_string(), sample["text"].as_string())});
    EXPECT_EQ(outcome.status, sample["valid"].as_boolean() ? 0 : 1) << sample["id"].as_string();
  }
}

}  // namespace
}  // namespace semproof::testing
