#include "validator/document/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "validator/base/file.h"
#include "validator/base/text_position.h"
#include "validator/base/utf8.h"
#include "validator/document/encoding.h"
#include "validator/document/json_lines.h"
#include "validator/document/parsers.h"

namespace semproof {
namespace {

constexpr std::array<std::pair<std::string_view, Syntax>, 8> kExtensions{{
    {".json", Syntax::kJson},
    {".har", Syntax::kJson},
    {".jsonc", Syntax::kJsonWithComments},
    {".jsonl", Syntax::kJsonLines},
    {".ndjson", Syntax::kJsonLines},
    {".yaml", Syntax::kYaml},
    {".yml", Syntax::kYaml},
    {".toml", Syntax::kToml},
}};

Syntax choose_syntax(std::string_view name, const ReadOptions& options) {
  return options.syntax ? *options.syntax : syntax_of(name).value_or(Syntax::kJson);
}

std::vector<Document> read_lines(std::string_view text, const std::string& name,
                                 const ReadOptions& options) {
  std::vector<Document> documents;
  for (std::uint32_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (const std::optional<JsonLine> content = to_json_line(line, number)) {
      documents.push_back(read_json_line(*content, name, options));
    }
  }
  return documents;
}

}  // namespace

std::optional<Syntax> syntax_of(std::string_view name) {
  std::string lower = to_lower_ascii(name);
  if (lower.ends_with(".gz")) {
    lower.resize(lower.size() - 3);
  }
  for (const auto& [extension, syntax] : kExtensions) {
    if (lower.ends_with(extension)) {
      return syntax;
    }
  }
  return std::nullopt;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): as in `read_document`, which keeps it.
std::vector<Document> read_documents(std::string bytes, std::string name,
                                     const ReadOptions& options) {
  const Syntax syntax = choose_syntax(name, options);
  std::string text = decode_text(std::move(bytes), name);
  if (syntax == Syntax::kJsonLines) {
    return read_lines(text, name, options);
  }
  const ParseRequest request{
      .name = name,
      .repeated_keys = options.repeated_keys,
      .allow_comments = options.allow_comments || syntax == Syntax::kJsonWithComments};
  std::vector<Document> documents;
  if (syntax == Syntax::kYaml) {
    documents = parse_yaml_text(text, request);
  } else {
    documents.push_back(syntax == Syntax::kToml ? parse_toml_text(text, request)
                                                : parse_json_text(text, request));
  }
  const auto source =
      options.keep_source ? std::make_shared<const std::string>(std::move(text)) : nullptr;
  for (Document& document : documents) {
    document.name = name;
    document.source = source;
  }
  return documents;
}

Document read_document(std::string bytes, std::string name, const ReadOptions& options) {
  std::vector<Document> documents = read_documents(std::move(bytes), name, options);
  if (documents.size() > 1) {
    throw InputError(
        in_file(name, documents[1].root.position()),
        fmt::format("the file holds {} documents, but one is expected", documents.size()));
  }
  if (!documents.empty()) {
    return std::move(documents.front());
  }
  if (choose_syntax(name, options) != Syntax::kYaml) {
    throw InputError(in_file(name), "the text is empty, but a JSON value is expected");
  }
  Document empty{.name = std::move(name), .root = {}};
  empty.root.set_position({.line = 1, .column = 1});
  return empty;
}

Document load_document(const std::string& path, const ReadOptions& options) {
  return read_document(read_file(path), path, options);
}

std::vector<Document> load_documents(const std::string& path, const ReadOptions& options) {
  return read_documents(read_file(path), path, options);
}

Value parse_json(std::string_view text, std::string_view name) {
  return parse_json_text(decode_text(std::string(text), name), {.name = name}).root;
}

Value parse_yaml(std::string_view text, std::string_view name) {
  return read_document(std::string(text), std::string(name),
                       {.syntax = Syntax::kYaml, .keep_source = false})
      .root;
}

}  // namespace semproof
