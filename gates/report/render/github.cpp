// Workflow commands, which GitHub shows as annotations.

#include <fmt/core.h>

#include "gates/report/render.h"
#include "gates/report/render/bands.h"
#include "gates/report/render/markup.h"
#include "gates/report/wording.h"
#include "validator/base/sequence.h"

namespace semproof {
namespace {

std::string as_data(std::string_view text) {
  return join(
      mapped(split(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), '\n'), printable),
      "%0A");
}

std::string as_property(std::string_view text) {
  return replace_all(replace_all(as_data(text), ":", "%3A"), ",", "%2C");
}

}  // namespace

std::string render_github(const Report& report, const RenderOptions& options) {
  std::string text;
  for (const auto& [band, findings] : sort_into_bands(report)) {
    for (const Finding* finding :
         band == Band::kCosmetic && !options.verbose ? std::vector<const Finding*>() : findings) {
      const Location& where = finding->location;
      const bool is_notice = finding->severity == Severity::kNote || band == Band::kWaived;
      text += fmt::format("::{} ", is_notice ? "notice" : to_string(finding->severity));
      text += where.file.empty() ? "" : "file=" + as_property(where.file) + ",";
      text += where.position.known()
                  ? fmt::format("line={},col={},", where.position.line, where.position.column)
                  : "";
      text += fmt::format("title={}::{}\n", finding->rule->id, as_data(describe_fully(*finding)));
    }
  }
  return text + fmt::format("semproof {}: {}. {}\n", report.command, headline(report.verdict),
                            printable(report.summary));
}

}  // namespace semproof
