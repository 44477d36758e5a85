#include "gates/docs_drift/examples.h"

#include "gates/judgement/judgement.h"
#include "gates/workspace/files.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"

namespace semproof::docs_drift {
namespace {

struct Example {
  Syntax syntax;
  std::string schema;
  /// With a line feed for each line above it, so that positions are those of the page.
  std::string text;
};

std::string schema_named_in(std::string_view line) {
  const std::size_t at = line.find("schema=");
  const std::vector<std::string_view> rest =
      words(at == std::string_view::npos ? "" : line.substr(at + 7), " \t\"'>}*");
  return rest.empty() ? "" : std::string(rest.front());
}

std::vector<Example> examples_in(std::string_view page) {
  std::vector<Example> examples;
  const std::vector<std::string_view> lines = split_lines(page);
  std::string_view above;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const std::string_view line = trim(lines[at]);
    if (!line.starts_with("```") && !line.starts_with("~~~")) {
      above = line.empty() ? above : line;
      continue;
    }
    const std::string_view fence = line.substr(0, line.find_first_not_of(line.front()));
    const std::vector<std::string_view> info = words(line.substr(fence.size()));
    const bool is_comment = above.starts_with("<!--") || above.starts_with("{/*");
    Example example{
        .schema = schema_named_in(contains(line, "schema=") || !is_comment ? line : above),
        .text = std::string(at + 1, '\n')};
    for (++at; at < lines.size() && !trim(lines[at]).starts_with(fence); ++at) {
      example.text.append(lines[at]).append("\n");
    }
    if (const std::optional<Syntax> syntax =
            info.empty() ? std::nullopt : syntax_of("." + std::string(info.front()))) {
      example.syntax = *syntax;
      examples.push_back(std::move(example));
    }
    above = {};
  }
  return examples;
}

}  // namespace

std::vector<Finding> check_examples(const std::string& page, std::string_view text,
                                    const std::string& root, sources::SchemaSet& schemas,
                                    std::size_t& count) {
  judgement::Tally tally;
  for (const Example& example : examples_in(text)) {
    std::vector<Document> documents;
    try {
      documents =
          read_documents(example.text, page, {.syntax = example.syntax, .allow_comments = true});
    } catch (const InputError& error) {
      if (!example.schema.empty()) {
        tally.add_unreadable(error, "");
      }
    }
    for (Document& document : documents) {
      const std::string name = example.schema.empty()
                                   ? std::string(document.root["$schema"].as_string())
                                   : example.schema;
      const std::string beside = join_path(join_path(root, parent_path(page)), name);
      const std::string path =
          is_file(beside.substr(0, beside.find('#'))) ? beside : join_path(root, name);
      if (!example.schema.empty() || is_file(path)) {
        judge(schemas.get(path, join_path(root, page)), std::move(document), {}, tally);
      }
    }
  }
  count += tally.documents;
  return std::move(tally.findings);
}

}  // namespace semproof::docs_drift
