#include "gates/explain/explain.h"

#include <fmt/core.h>

#include <utility>

#include "gates/explain/examples.h"
#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/base/spelling.h"
#include "validator/base/text.h"

namespace semproof::explain {
namespace {

constexpr std::size_t kWidth = 90;

std::string wrapped(std::string_view text) {
  std::string result;
  std::size_t column = 0;
  for (const std::string_view word : words(text)) {
    const bool breaks = column + word.size() >= kWidth;
    result.append(column == 0 ? "" : (breaks ? "\n" : " ")).append(word);
    column = word.size() + (breaks ? 0 : column + 1);
  }
  return result;
}

std::string example_of(const Rule* rule) {
  static const auto kExamples = read_examples();
  return to_text(kExamples.at(std::string(rule->id)));
}

Subject subject_of(const Rule* rule) {
  return {.name = std::string(rule->id),
          .fields = Value()
                        .set("gate", text_value(rule->gate))
                        .set("severity", text_value(to_string(rule->severity)))
                        .set("summary", text_value(rule->summary))
                        .set("explanation", text_value(rule->explanation))
                        .set("example", text_value(example_of(rule)))};
}

}  // namespace

Report run(const std::optional<std::string>& id) {
  const Rule* rule = id ? Rule::find(*id) : nullptr;
  if (id && rule == nullptr) {
    const std::optional<std::string> near =
        nearest_name(*id, mapped(Rule::all(), [](const Rule* each) { return each->id; }));
    throw InputError({}, "there is no rule `" + *id + "`",
                     near ? "did you mean `" + *near + "`?" : "`semproof explain` lists the rules");
  }
  const std::vector<const Rule*> rules = rule != nullptr ? std::vector{rule} : Rule::all();
  Report report{.command = "explain", .subjects = mapped(rules, subject_of)};
  report.sections.push_back({.title = "Rules",
                             .columns = {"rule", "gate", "summary"},
                             .rows = mapped(rules, [](const Rule* each) {
                               return std::vector{std::string(each->id), std::string(each->gate),
                                                  std::string(each->summary)};
                             })});
  report.raw_text =
      rule != nullptr
          ? fmt::format("{} ({}, {})\n{}.\n\n{}\n\nExample:\n    {}\n", rule->id, rule->gate,
                        to_string(rule->severity), rule->summary, wrapped(rule->explanation),
                        replace_all(example_of(rule), "\n", "\n    "))
          : join(mapped(rules,
                        [](const Rule* each) {
                          return fmt::format("{:<25} {:<15} {}\n", each->id, each->gate,
                                             each->summary);
                        }),
                 "");
  return report;
}

std::string rule_reference() {
  std::string text =
      "# Rules\n\n`semproof explain --reference` writes this page. For a rule about a change, the "
      "role and the\nallowed level decide the severity.\n";
  std::string_view gate;
  for (const Rule* rule : Rule::all()) {
    text += std::exchange(gate, rule->gate) == rule->gate ? "" : fmt::format("\n## {}\n", gate);
    text += fmt::format("\n### {}\n\n{}\n\n```text\n{}\n```\n", rule->id,
                        wrapped(fmt::format("{} ({}). {}", rule->summary, to_string(rule->severity),
                                            rule->explanation)),
                        example_of(rule));
  }
  return text;
}

}  // namespace semproof::explain
