// Workflow commands, which GitHub shows as annotations.

#include <fmt/core.h>

#include <set>

#include "gates/report/coverage_summary.h"
#include "gates/report/render.h"
#include "gates/report/render/bands.h"
#include "gates/report/render/markup.h"
#include "gates/report/wording.h"
#include "validator/base/sequence.h"

namespace semproof {
namespace {

constexpr std::size_t kFilesOfGapShown = 10;

std::string as_data(std::string_view text) {
  return join(
      mapped(split(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), '\n'), printable),
      "%0A");
}

std::string as_property(std::string_view text) {
  return replace_all(replace_all(as_data(text), ":", "%3A"), ",", "%2C");
}

/// GitHub shows ten annotations of a kind for a step, so all uncovered files share one notice.
std::string annotate_gaps(const Report& report, const RenderOptions& options) {
  std::set<std::string_view> annotated;
  for (const Finding& finding : report.findings) {
    if (finding.effect == Effect::kUndecided) {
      annotated.insert(finding.location.file);
    }
  }
  std::string text;
  std::vector<std::string> uncovered;
  for (const CoverageGap& gap : coverage_gaps(report)) {
    if (gap.status == CoverageStatus::kUncovered) {
      uncovered.push_back(gap.list_files(kFilesOfGapShown) + " (" + gap.cause() + ")");
      continue;
    }
    for (const std::string_view file : gap.files) {
      if (!annotated.contains(file)) {
        text += fmt::format("::warning file={},title=not read::{}\n",
                            as_property(options.path_from_root(std::string(file))),
                            as_data(gap.cause()));
      }
    }
  }
  if (!uncovered.empty()) {
    text += fmt::format("::notice title=not covered::{}\n", as_data(join(uncovered, "\n")));
  }
  return text;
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
      text +=
          where.file.empty() ? "" : "file=" + as_property(options.path_from_root(where.file)) + ",";
      text += where.position.known()
                  ? fmt::format("line={},col={},", where.position.line, where.position.column)
                  : "";
      text += fmt::format("title={}::{}\n", finding->rule->id, as_data(describe_fully(*finding)));
    }
  }
  std::vector<std::string> parts{report.coverage ? describe_extent(report) : "", report.summary,
                                 std::string(describe_leniency(report))};
  std::erase(parts, "");
  return text + annotate_gaps(report, options) +
         fmt::format("semproof {}: {}. {}\n", report.command, headline(report.verdict),
                     printable(join(parts, ". ")));
}

}  // namespace semproof
