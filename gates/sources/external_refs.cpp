#include "gates/sources/external_refs.h"

#include "validator/base/text.h"
#include "validator/document/encoding.h"
#include "validator/document/reader.h"

namespace semproof::sources {
namespace {

/// `rest` starts at a `$`.
bool may_be_outward_reference(std::string_view rest) {
  const std::string_view after = trim_start(rest.substr(1), "acdefimnrRy");
  const std::string_view name = rest.substr(0, rest.size() - after.size());
  if (after.starts_with("\\u")) {
    return true;
  }
  if (name != "$ref" && name != "$dynamicRef") {
    return false;
  }
  const std::string_view value = trim_start(trim_start(after, "\"'"), ": \t\r\n");
  // A property of that name has a schema, not a string.
  return !value.starts_with('{') && !value.starts_with("\"#") && !value.starts_with("'#");
}

}  // namespace

bool may_refer_to_other_files(std::string_view path, std::string_view text) {
  if (!is_plain_text(text) || contains(text, "\\u0024") || contains(text, "\\x24")) {
    return true;
  }
  // In JSON a key opens with a quote, which tells it from a mention in a description.
  const bool is_json = syntax_of(path) == Syntax::kJson;
  for (std::size_t at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
    if ((!is_json || text.substr(0, at).ends_with('"')) &&
        may_be_outward_reference(text.substr(at))) {
      return true;
    }
  }
  return false;
}

}  // namespace semproof::sources
