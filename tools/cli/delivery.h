#pragma once

#include <string>
#include <utility>
#include <vector>

#include "gates/report/render.h"
#include "tools/cli/command.h"

namespace semproof::cli {

/// Where a report goes: standard output, and the files of `--report`.
class Delivery {
 public:
  /// Throws InputError for an unknown format, so that no work is done in vain.
  explicit Delivery(const Arguments& arguments);

  void send(const Report& report) const;

 private:
  [[nodiscard]] RenderOptions options_for(const ReportFormat& format, const Report& report) const;

  const Arguments& arguments_;
  const ReportFormat* format_;
  std::vector<std::pair<const ReportFormat*, std::string>> files_;
  bool verbose_;
  bool quiet_;
};

}  // namespace semproof::cli
