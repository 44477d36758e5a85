#include "gates/explain/examples.h"

#include <fmt/core.h>

#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"

namespace semproof::explain {
namespace {

std::vector<ExampleFile> files_in(const Value& files) {
  return mapped(files.members(), [](const Member& file) {
    return ExampleFile{file.key, file.value.is_null()
                                     ? std::nullopt
                                     : std::optional(std::string(file.value.as_string()))};
  });
}

void add_files(std::string_view heading, const std::vector<ExampleFile>& files,
               std::vector<std::string>& lines) {
  if (!files.empty()) {
    lines.emplace_back(heading);
  }
  for (const ExampleFile& file : files) {
    const std::string_view text = file.text ? trim(*file.text, "\n") : "(deleted)";
    if (!contains(text, "\n")) {
      lines.push_back(fmt::format("  {}:{}{}", file.path, text.empty() ? "" : " ", text));
      continue;
    }
    lines.push_back(fmt::format("  {}:", file.path));
    for (const std::string_view line : split_lines(text)) {
      lines.push_back(line.empty() ? "" : fmt::format("    {}", line));
    }
  }
}

}  // namespace

std::map<std::string, Example, std::less<>> read_examples() {
  std::map<std::string, Example, std::less<>> examples;
  for (const EmbeddedFile& file : embedded_examples()) {
    const std::string_view name = file.name.substr(file.name.rfind('/') + 1);
    const Value root = parse_yaml(file.text, file.name);
    for (const auto& entry : root.members()) {
      Example example{std::string(name.substr(0, name.rfind('.'))), files_in(entry.value["before"]),
                      files_in(entry.value["after"]),
                      std::string(trim(entry.value["run"].as_string())),
                      std::string(entry.value["at"].as_string())};
      if (!examples.emplace(entry.key, std::move(example)).second) {
        throw InputError({std::string(file.name), entry.position},
                         entry.key + " has an example already");
      }
    }
  }
  return examples;
}

std::string to_text(const Example& example) {
  std::vector<std::string> lines;
  add_files("on main", example.before, lines);
  add_files(example.before.empty() ? "with" : "then, on a branch", example.after, lines);
  for (const std::string_view command : split_lines(example.run)) {
    lines.push_back(fmt::format("$ {}", command));
  }
  if (!example.at.empty()) {
    lines.push_back("reports it at " + example.at);
  }
  return join(lines, "\n");
}

}  // namespace semproof::explain
