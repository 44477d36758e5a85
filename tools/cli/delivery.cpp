#include "tools/cli/delivery.h"

#include <fmt/core.h>

#include "gates/workspace/files.h"
#include "tools/cli/report_paths.h"
#include "tools/cli/streams.h"
#include "validator/base/error.h"
#include "validator/document/writer.h"

namespace semproof::cli {
namespace {

const ReportFormat* format_named(std::string_view name) {
  const ReportFormat* format = find_report_format(name);
  if (format == nullptr) {
    throw InputError({}, fmt::format("{} is not a report format", quote(name)),
                     "--help lists the formats");
  }
  return format;
}

}  // namespace

Delivery::Delivery(const Arguments& arguments)
    : arguments_(arguments),
      format_(format_named(arguments.value_or("--format", "text"))),
      verbose_(arguments.verbose()),
      quiet_(arguments.has("--quiet")) {
  for (const std::string& request : arguments.values("--report")) {
    const std::size_t equals = request.find('=');
    if (equals == std::string::npos || equals + 1 == request.size()) {
      throw InputError({}, fmt::format("--report takes FORMAT=FILE, not {}", quote(request)),
                       "for example: --report json=report.json");
    }
    files_.emplace_back(format_named(request.substr(0, equals)), request.substr(equals + 1));
  }
}

RenderOptions Delivery::options_for(const ReportFormat& format, const Report& report) const {
  RenderOptions options{.verbose = verbose_};
  if (format.name == "sarif" || format.name == "github") {
    options.from_root = paths_from_root(report.command, arguments_);
  }
  return options;
}

void Delivery::send(const Report& report) const {
  for (const auto& [format, path] : files_) {
    write_file_atomically(path, format->render(report, options_for(*format, report)));
  }
  const bool silent =
      quiet_ && format_->name == "text" && report.verdict == Verdict::kPass && !report.raw_text;
  if (!silent) {
    RenderOptions options = options_for(*format_, report);
    options.colour = output_takes_colour();
    write_output_stream(format_->render(report, options));
  }
}

}  // namespace semproof::cli
