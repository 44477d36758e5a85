#pragma once

#include <gtest/gtest.h>

#include "tests/support/sandbox.h"

namespace semproof::testing {

inline constexpr std::string_view kNarrow = R"({"enum": ["paid"]})";
inline constexpr std::string_view kWide = R"({"enum": ["draft", "paid", "sent"]})";

/// A package `api` at 1.2.0 with one schema.
class Check : public ::testing::Test {
 protected:
  Check() {
    box.write("package.json", R"({"name": "api", "version": "1.2.0"})");
    box.write(".changeset/config.json", "{}");
    box.write("order.schema.json", R"({"enum": ["draft", "paid"]})");
  }

  void configure(const std::string& text) const {
    box.write("semproof.yaml", "version: 1\n" + text);
  }
  void change(std::string_view schema) const { box.write("order.schema.json", schema); }
  void declare(const std::string& level, const std::string& body = "") const {
    box.write(".changeset/a.md", "---\napi: " + level + "\n---\nA change.\n\n" + body + "\n");
  }
  Outcome check(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), "check");
    return box.run_semproof(options);
  }

  Sandbox box;
};

}  // namespace semproof::testing
