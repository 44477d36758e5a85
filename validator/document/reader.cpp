#include "validator/document/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "validator/base/file.h"
#include "validator/base/text.h"
#include "validator/base/text_position.h"
#include "validator/base/utf8.h"
#include "validator/document/encoding.h"
#include "validator/document/json_lines.h"
#include "validator/document/parsers.h"

namespace semproof {
namespace {

constexpr std::array<std::pair<std::string_view, Syntax>, 9> kExtensions{{
    {".json", Syntax::kJson},
    {".har", Syntax::kJson},
    {".jsonc", Syntax::kJsonWithComments},
    {".json5", Syntax::kJson5},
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

std::vector<Document> parse(const std::string& text, Syntax syntax, const ParseRequest& request) {
  if (syntax == Syntax::kYaml) {
    return parse_yaml_text(text, request);
  }
  std::vector<Document> documents;
  if (syntax == Syntax::kToml) {
    documents.push_back(parse_toml_text(text, request));
  } else if (syntax == Syntax::kJson5) {
    documents.push_back(parse_json5_text(text, request));
  } else {
    documents.push_back(parse_json_text(text, request));
  }
  return documents;
}

// Each document gets the lines up to the next one's first. With the whole stream for a source,
// showing one line of each document would take time in the square of the stream's length.
void share_out(std::string text, std::vector<Document>& documents) {
  if (documents.size() == 1) {
    documents.front().source = std::make_shared<const std::string>(std::move(text));
    return;
  }
  std::size_t end = 0;
  std::uint32_t line = 1;
  for (std::size_t index = 0; index < documents.size(); ++index) {
    const std::size_t start = end;
    documents[index].first_line = line;
    if (index + 1 == documents.size()) {
      end = text.size();
    }
    for (; end < text.size() && line < documents[index + 1].root.position().line; ++line) {
      end = std::min(text.find('\n', end), text.size() - 1) + 1;
    }
    documents[index].source = std::make_shared<const std::string>(text, start, end - start);
  }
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

std::optional<Syntax> syntax_of(std::string_view name, std::string_view bytes) {
  if (const std::optional<Syntax> named = syntax_of(name)) {
    return named;
  }
  // YAML comes last because it reads nearly anything: to it, `{a: 1, // one}` has the key `// one`.
  for (const Syntax syntax : {Syntax::kJson, Syntax::kJson5, Syntax::kToml, Syntax::kYaml}) {
    // Broken JSON such as `{"port": }` is YAML too, and must not be judged as that.
    if (syntax == Syntax::kYaml && trim_start(bytes, " \t\r\n\xEF\xBB\xBF").starts_with('{')) {
      break;
    }
    try {
      const std::vector<Document> documents = read_documents(
          std::string(bytes), std::string(name),
          {.syntax = syntax, .repeated_keys = RepeatedKeys::kKeep, .keep_source = false});
      const Kind kind = documents.empty() ? Kind::kNull : documents.front().root.kind();
      // TOML reads any text of comments and blank lines as an empty table.
      const bool is_blank = syntax == Syntax::kToml && documents.front().root.members().empty();
      if ((kind == Kind::kObject || kind == Kind::kArray) && !is_blank) {
        return syntax;
      }
    } catch (const LimitError&) {
      return syntax;  // Reading it again gives the user the limit's message.
    } catch (const InputError&) {
      continue;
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
  std::vector<Document> documents = parse(text, syntax, request);
  for (Document& document : documents) {
    document.name = name;
  }
  if (options.keep_source) {
    share_out(std::move(text), documents);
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
