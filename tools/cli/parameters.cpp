#include "tools/cli/parameters.h"

#include <algorithm>

#include "gates/report/render.h"

namespace semproof::cli {
namespace {

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names;
  for (const ReportFormat& format : report_formats()) {
    names.push_back(format.name);
  }
  return names;
}

}  // namespace

const std::vector<Parameter>& shared_parameters() {
  static const std::vector<Parameter> shared{
      {.name = "--format",
       .value = "FORMAT",
       .help = "How to write the report (default: text)",
       .choices = format_names()},
      {.name = "--report",
       .value = "FORMAT=FILE",
       .help = "Also write the report to a file, in that format",
       .count = Count::kAny},
      {.name = "-j,--jobs", .value = "N", .help = "Use N threads (default: all cores)"},
      {.name = "--config",
       .value = "FILE",
       .help = "Read this in place of the nearest semproof.yaml"},
      {.name = "--no-exec",
       .help = "Run no command that the repository names; what needs one is not measured"},
      {.name = "-v,--verbose", .help = "Leave nothing out of a text report"},
      {.name = "-q,--quiet", .help = "Print no progress, and no text report after a pass"},
      {.name = "--self-test", .help = "Run the gate's built-in passing and failing cases"},
      {.name = "-h,--help", .help = "Show this help"},
  };
  return shared;
}

std::vector<const Parameter*> parameters_of(const CommandText& command) {
  std::vector<const Parameter*> parameters;
  for (const std::vector<Parameter>* list : {&command.parameters, &shared_parameters()}) {
    for (const Parameter& parameter : *list) {
      if (std::none_of(parameters.begin(), parameters.end(), [&](const Parameter* known) {
            return long_name(*known) == long_name(parameter);
          })) {
        parameters.push_back(&parameter);
      }
    }
  }
  return parameters;
}

bool is_option(const Parameter& parameter) { return parameter.name.starts_with('-'); }

bool is_required(const Parameter& parameter) {
  return parameter.count == Count::kOne || parameter.count == Count::kOneOrMore;
}

bool is_repeatable(const Parameter& parameter) {
  return parameter.count == Count::kAny || parameter.count == Count::kOneOrMore;
}

std::string_view long_name(const Parameter& parameter) {
  return parameter.name.substr(parameter.name.rfind(',') + 1);
}

std::string_view gate_of(const CommandText& command) {
  return command.name.substr(0, command.name.find(' '));
}

}  // namespace semproof::cli
