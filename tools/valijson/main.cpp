// The child of `--cross-check`. It reads a line that describes a schema and answers "ready". Then
// it answers each line, a document, with "valid", "invalid" or the reason why it cannot.

#include <algorithm>
#include <iostream>
#include <string>

#include "tools/valijson/library.h"

namespace {

using Adapter = valijson::adapters::NlohmannJsonAdapter;

void answer(std::string line) {
  std::replace(line.begin(), line.end(), '\n', ' ');
  std::cout << line << '\n' << std::flush;
}

void read_schema(nlohmann::json request, valijson::Schema& schema) {
  const std::string pointer = request.at("pointer");
  if (!pointer.empty()) {
    request.at("document")["$ref"] = "#" + pointer;
  }
  const nlohmann::json& others = request.at("others");
  valijson::SchemaParser parser(request.at("draft") == "4" ? valijson::SchemaParser::kDraft4
                                                           : valijson::SchemaParser::kDraft7);
  parser.populateSchema(
      Adapter(request.at("document")), schema,
      [&](const std::string& uri) { return &others.at(uri.substr(uri.rfind('/') + 1)); },
      [](const nlohmann::json* /*kept*/) {});
}

}  // namespace

int main() {
  std::string line;
  valijson::Schema schema;
  try {
    std::getline(std::cin, line);
    read_schema(nlohmann::json::parse(line), schema);
  } catch (const std::exception& error) {
    answer(error.what());
    return 1;
  }
  answer("ready");
  valijson::Validator validator;
  while (std::getline(std::cin, line)) {
    try {
      const nlohmann::json document = nlohmann::json::parse(line);
      answer(validator.validate(schema, Adapter(document), nullptr) ? "valid" : "invalid");
    } catch (const std::exception& error) {
      answer(error.what());
    }
  }
  return 0;
}
