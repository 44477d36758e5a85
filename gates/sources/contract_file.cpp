#include "gates/sources/contract_file.h"

#include <array>
#include <optional>
#include <utility>

#include "gates/sources/dependency_changes.h"
#include "ledgers/codes/ledger.h"
#include "ledgers/script/tokens.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/reader.h"
#include "validator/schema/uri.h"

namespace semproof::sources {

std::string file_of(std::string_view path) {
  const std::string_view file = path.substr(0, path.rfind('#'));
  return std::string(script::is_script_name(file) ? file : path);
}

bool promises_document(std::string_view path) {
  const std::optional<Syntax> syntax = syntax_of(path);
  return syntax == Syntax::kJson || syntax == Syntax::kJsonWithComments ||
         syntax == Syntax::kJson5 || syntax == Syntax::kYaml || path.ends_with(".har") ||
         (contains(path, "#") && file_of(path) != path);
}

bool has_document_name(std::string_view path) {
  return (promises_document(path) && !is_lock_file(path)) || path.ends_with(".schema") ||
         path.ends_with(".jsonschema") || path.ends_with(".schema.toml");
}

bool is_never_document(std::string_view path) {
  constexpr auto kEndings = std::to_array<std::string_view>(
      {".md",  ".mdx",  ".rst",  ".html", ".css",  ".map", ".c",    ".cpp", ".h",    ".cs",
       ".go",  ".java", ".kt",   ".php",  ".py",   ".rb",  ".rs",   ".sh",  ".sql",  ".swift",
       ".gif", ".ico",  ".jpeg", ".jpg",  ".mp4",  ".pdf", ".png",  ".svg", ".webp", ".woff2",
       ".jar", ".tgz",  ".zip",  ".bak",  ".orig", ".rej", ".snap", ".swp", "~"});
  return script::is_script_name(path) || is_lock_file(path) ||
         any_of(kEndings, [path](std::string_view ending) { return path.ends_with(ending); });
}

bool is_fixture(std::string_view path) {
  return any_of(split(path, '/'), [](std::string_view name) {
    return name == "node_modules" || name == "fixtures" || name == "__fixtures__" ||
           name == "testdata" || name == ".changeset";
  });
}

DocumentPtr parse_contract(std::string bytes, const std::string& path,
                           const script::ReadImport& read_import) {
  if (const std::string file = file_of(path); file != path) {
    return std::make_shared<const Document>(codes::read_ledger_document(
        std::move(bytes), file, path.substr(file.size() + 1), read_import));
  }
  const ReadOptions options{.syntax = syntax_of(path, bytes), .keep_source = false};
  return std::make_shared<const Document>(read_document(std::move(bytes), path, options));
}

std::string_view id_of(const Value& schema) {
  std::string_view id = schema["$id"].as_string();
  if (id.empty()) {
    id = schema["id"].as_string();
  }
  return id.substr(0, id.find('#'));
}

std::string_view address_of(const Value& root) {
  return root["$self"].is_string() ? root["$self"].as_string() : id_of(root);
}

bool is_same_address(std::string_view left, std::string_view right) {
  return schema::without_web_scheme(left) == schema::without_web_scheme(right);
}

}  // namespace semproof::sources
