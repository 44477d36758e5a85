#include "gates/sources/contract_file.h"

#include <optional>
#include <utility>

#include "ledgers/codes/ledger.h"
#include "ledgers/script/tokens.h"
#include "validator/document/reader.h"

namespace semproof::sources {
namespace {

bool looks_like_yaml(std::string_view bytes) {
  const std::size_t first = bytes.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) {
    return false;
  }
  const char opening = bytes[first];
  return opening > ' ' && opening < '{' && opening != '[' && opening != '/';
}

}  // namespace

std::string file_of(std::string_view path) {
  const std::string_view file = path.substr(0, path.rfind('#'));
  return std::string(script::is_script_name(file) ? file : path);
}

DocumentPtr parse_contract(std::string bytes, const std::string& path) {
  if (const std::string file = file_of(path); file != path) {
    return std::make_shared<const Document>(
        codes::read_ledger_document(std::move(bytes), file, path.substr(file.size() + 1)));
  }
  ReadOptions options{.keep_source = false};
  if (!syntax_of(path) && looks_like_yaml(bytes)) {
    options.syntax = Syntax::kYaml;
  }
  return std::make_shared<const Document>(read_document(std::move(bytes), path, options));
}

bool promises_document(std::string_view path) {
  const std::optional<Syntax> syntax = syntax_of(path);
  return syntax == Syntax::kJson || syntax == Syntax::kJsonWithComments ||
         syntax == Syntax::kJson5 || syntax == Syntax::kYaml || path.ends_with(".har") ||
         file_of(path) != path;
}

std::string_view id_of(const Value& schema) {
  std::string_view id = schema["$id"].as_string();
  if (id.empty()) {
    id = schema["id"].as_string();
  }
  return id.substr(0, id.find('#'));
}

}  // namespace semproof::sources
