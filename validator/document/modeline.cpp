#include "validator/document/modeline.h"

#include <algorithm>

#include "validator/base/text.h"

namespace semproof {
namespace {

/// `comment` is without its `#`.
std::string_view schema_named_by(std::string_view comment) {
  constexpr std::string_view kSetting = "$schema=";
  comment = trim(comment);
  if (consume(comment, "yaml-language-server:") && contains(comment, kSetting)) {
    comment.remove_prefix(comment.find(kSetting) + kSetting.size());
  } else if (consume(comment, ":schema ")) {
    comment = trim(comment);
  } else {
    return {};
  }
  return comment.substr(0, comment.find_first_of(kBlanks));
}

}  // namespace

std::vector<Modeline> find_modelines(std::string_view text) {
  std::vector<Modeline> modelines;
  for (std::size_t at = text.find('#'); at != std::string_view::npos;) {
    const std::size_t before = text.substr(0, at).find_last_not_of(kBlanks);
    const std::size_t end = std::min(text.find_first_of("\r\n", at), text.size());
    if (before == std::string_view::npos || text[before] == '\n' || text[before] == '\r') {
      const std::string_view schema = schema_named_by(text.substr(at + 1, end - at - 1));
      if (!schema.empty()) {
        modelines.push_back({at, schema});
      }
    }
    at = text.find('#', end);
  }
  return modelines;
}

}  // namespace semproof
