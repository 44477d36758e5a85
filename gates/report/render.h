#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gates/report/report.h"

namespace semproof {

struct RenderOptions {
  bool verbose = false;  ///< Text leaves nothing out.
  bool colour = false;   ///< Text uses ANSI colours.
  /// For SARIF and GitHub: a file's path from the repository's root. If unset, it is one already.
  std::function<std::string(const std::string&)> from_root{};

  [[nodiscard]] std::string path_from_root(const std::string& file) const {
    return from_root ? from_root(file) : file;
  }
};

/// One way to write a report. Whatever came from users' files stays inert text in the result.
struct ReportFormat {
  std::string_view name;
  std::string (*render)(const Report&, const RenderOptions&);
};

/// Text first.
std::span<const ReportFormat> report_formats();
/// nullptr if there is no such format.
const ReportFormat* find_report_format(std::string_view name);

std::string render_text(const Report& report, const RenderOptions& options = {});
std::string render_json(const Report& report, const RenderOptions& options = {});
std::string render_markdown(const Report& report, const RenderOptions& options = {});
std::string render_sarif(const Report& report, const RenderOptions& options = {});
std::string render_junit(const Report& report, const RenderOptions& options = {});
std::string render_github(const Report& report, const RenderOptions& options = {});
std::string render_html(const Report& report, const RenderOptions& options = {});

/// The report as `--format json` gives it; schemas/report.schema.json describes it.
Value report_value(const Report& report);

/// The program's version.
std::string_view version();

}  // namespace semproof
