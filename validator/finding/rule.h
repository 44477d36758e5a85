#pragma once

#include <string_view>
#include <vector>

#include "validator/finding/grades.h"

namespace semproof {

/// What is said about a rule in `explain`, the rule reference and SARIF. Its example is in
/// gates/explain/examples.
struct RuleText {
  std::string_view id;    ///< Lower case with hyphens, unique in the program; never renamed.
  std::string_view gate;  ///< The command that reports it first of all.
  Severity severity = Severity::kError;  ///< What its findings start with.
  std::string_view summary;              ///< One line.
  std::string_view explanation;          ///< Why it matters and what to do; a few sentences.
};

/// A rule's one record. Define it at namespace scope, and it joins the catalogue:
///
///     const Rule kValueRefused{{.id = "value-refused", .gate = "diff", .summary = "..."}};
class Rule : public RuleText {
 public:
  explicit Rule(const RuleText& text) noexcept;
  Rule(const Rule&) = delete;
  Rule& operator=(const Rule&) = delete;

  /// Every rule that is linked into the program, in order of gate and id.
  static std::vector<const Rule*> all();
  /// nullptr if there is no such rule.
  static const Rule* find(std::string_view id);

 private:
  const Rule* next_;
};

}  // namespace semproof
