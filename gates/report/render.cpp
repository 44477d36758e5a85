#include "gates/report/render.h"

#include <array>

namespace semproof {
namespace {

constexpr auto kFormats = std::to_array<ReportFormat>({
    {"text", render_text},
    {"json", render_json},
    {"markdown", render_markdown},
    {"sarif", render_sarif},
    {"junit", render_junit},
    {"github", render_github},
    {"html", render_html},
});

}  // namespace

std::span<const ReportFormat> report_formats() { return kFormats; }

const ReportFormat* find_report_format(std::string_view name) {
  for (const ReportFormat& format : kFormats) {
    if (format.name == name) {
      return &format;
    }
  }
  return nullptr;
}

std::string_view version() { return SEMPROOF_VERSION; }

}  // namespace semproof
