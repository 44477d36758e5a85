#include "gates/report/render/markup.h"

#include "gates/report/witness.h"
#include "gates/report/wording.h"
#include "validator/base/sequence.h"
#include "validator/document/writer.h"

namespace semproof {
namespace {

constexpr std::size_t kWitnessWidth = 400;

}  // namespace

std::string escape_xml(std::string_view text) {
  std::string escaped;
  for (const char c : join(mapped(split(text, '\n'), printable), "\n")) {
    escaped += contains("&<>\"'", {&c, 1}) ? "&#" + std::to_string(c) + ";" : std::string(1, c);
  }
  return replace_all(replace_all(escaped, "\xEF\xBF\xBE", "\\uFFFE"), "\xEF\xBF\xBF", "\\uFFFF");
}

std::string escape_markdown(std::string_view text) {
  const std::string line = printable(text);
  const std::vector<std::string_view> parts = split(line, '`');
  std::string escaped;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::string_view part = parts[index];
    // A plain name between backticks stays a code span.
    const bool is_name =
        index % 2 == 1 && index + 1 < parts.size() && !part.empty() &&
        (!parts[index + 1].empty() || index + 2 == parts.size()) &&
        all_of(part, [](char c) { return is_word_character(c) || contains("-./ ", {&c, 1}); });
    if (is_name) {
      escaped.append("`").append(part).append("`");
      continue;
    }
    escaped += index % 2 == 1 ? "&#96;" : "";
    for (std::size_t at = 0; at < part.size(); ++at) {
      const char c = part[at];
      const bool in_word = at > 0 && at + 1 < part.size() && is_word_character(part[at - 1]) &&
                           is_word_character(part[at + 1]);
      const bool starts_link = (c == ':' && part.substr(at).starts_with("://")) ||
                               (c == '.' && part.substr(0, at).ends_with("www"));
      if (c == '<' || c == '>' || c == '&') {
        escaped += c == '&' ? "&amp;" : (c == '<' ? "&lt;" : "&gt;");
      } else if (starts_link || contains("\\*[]|~#$!", {&c, 1}) || (c == '_' && !in_word)) {
        escaped.append("\\").append(1, c);
      } else {
        escaped += c == '@' ? "@<!---->" : std::string(1, c);
      }
    }
    escaped += index % 2 == 1 && index + 1 < parts.size() ? "&#96;" : "";
  }
  return escaped;
}

std::string describe_fully(const Finding& finding) {
  std::string text = finding.message;
  text += finding.places.empty() ? ""
                                 : " (and in " + counted(finding.places.size(), "more place") + ")";
  text += finding.witness ? "\nwitness: " + shorten_witness(finding, kWitnessWidth) : "";
  text += finding.waiver.empty() ? "" : "\nwaived: " + finding.waiver;
  return text + (finding.hint.empty() ? "" : "\n" + finding.hint);
}

}  // namespace semproof
