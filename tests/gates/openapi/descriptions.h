#pragma once

// Small API descriptions, and what the program says of a change to one.

#include <fmt/core.h>

#include <string>
#include <vector>

#include "tests/support/sandbox.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof::testing {

/// Fills each `@` of a text: with `before` for the old side, and with `after` for the new.
struct Change {
  std::string text;
  std::string before;
  std::string after;
};

inline Outcome diff(const Change& change, std::vector<std::string> options = {}) {
  const Sandbox box;
  append(options, std::vector{box.write("a.yaml", replace_all(change.text, "@", change.before)),
                              box.write("b.yaml", replace_all(change.text, "@", change.after))});
  options.insert(options.begin(), "diff");
  return box.run_semproof(options);
}

/// "1 rule /pointer": the exit status, then the first finding that is no matter of wording.
inline std::string verdict(const Change& change, std::vector<std::string> options = {}) {
  options.emplace_back("--format=json");
  const Outcome outcome = diff(change, options);
  const Value report = outcome.json();
  const Value* first = nullptr;
  for (const Value& finding : report["findings"].items()) {
    const bool outranks = first == nullptr ||
                          (finding["breaking"].as_boolean() && !(*first)["breaking"].as_boolean());
    if (outranks && !holds(words("annotation-changed api-reworded"), finding["rule"].as_string())) {
      first = &finding;
    }
  }
  return first == nullptr ? std::to_string(outcome.status)
                          : fmt::format("{} {} {}", outcome.status, (*first)["rule"].as_string(),
                                        (*first)["pointer"].as_string());
}

inline std::string api(const std::string& rest, const std::string& version = "3.2.0") {
  return "openapi: " + version + "\ninfo: {title: Depot, version: 1.0.0}\n" + rest;
}
inline std::string post(const std::string& operation, const std::string& rest = "") {
  return api("paths: {/a: {post: {" + operation + "}}}\n" + rest);
}
inline std::string body(const std::string& schema, const std::string& type = "application/json") {
  return "{content: {" + type + ": {schema: " + schema + "}}}";
}
inline std::string takes(const std::string& schema, const std::string& schemas = "") {
  return post("requestBody: " + body(schema), "components: {schemas: {" + schemas + "}}");
}
inline std::string returns(const std::string& schema, const std::string& schemas = "") {
  return post("responses: {200: " + body(schema) + "}", "components: {schemas: {" + schemas + "}}");
}
inline std::string named(const std::string& name) {
  return "{$ref: '#/components/schemas/" + name + "'}";
}

inline const std::string kPost = "/paths/~1a/post";
inline const std::string kRequest = kPost + "/requestBody/content/application~1json/schema";
inline const std::string kOk = "{responses: {200: {description: ok}}}";

}  // namespace semproof::testing
