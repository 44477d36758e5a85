#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tools/benchmarks/bench.h"

namespace semproof::bench {
namespace {

std::string figure(double ratio) {
  return fmt::format("{:.{}f}", ratio, ratio < 10 ? 2 : (ratio < 100 ? 1 : 0));
}

}  // namespace

std::string to_table(const Rows& rows) {
  std::string text = "| work | ratio | spread | target | notes |\n|---|---|---|---|---|\n";
  for (const Row& row : rows) {
    const auto [low, high] = std::minmax_element(row.ratios.begin(), row.ratios.end());
    text += fmt::format("| {} | **{}** | {} to {}, n = {} | {} {:.3g}{} | {} |\n", row.work,
                        figure(row.mean()), figure(*low), figure(*high), row.ratios.size(),
                        row.is_ceiling ? "≤" : "≥", row.target, row.met() ? "" : ", **missed**",
                        row.note);
  }
  return text;
}

// The rows where more is better, on a logarithmic scale from 1 to 1000.
std::string to_chart(const Rows& rows) {
  const auto x = [](double ratio) { return 400 + (120 * std::log10(std::max(ratio, 1.0))); };
  std::string bars;
  int y = 34;
  for (const Row& row : rows) {
    if (!row.is_ceiling) {
      bars += fmt::format(R"(<text x="392" y="{1}" text-anchor="end">{2}</text>
<rect x="400" y="{0}" width="{3:.0f}" height="16" fill="#3572b0"/>
<rect x="{4:.0f}" y="{5}" width="2" height="22" fill="#d1495b"/>
<text x="{6:.0f}" y="{1}">{7}×</text>
)",
                          y, y + 12, row.work, x(row.mean()) - 400, x(row.target) - 1, y - 3,
                          x(std::max(row.mean(), row.target)) + 6, figure(row.mean()));
      y += 26;
    }
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="820" height="{}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
<text x="400" y="18">Times faster, on a logarithmic scale. The red mark is the target.</text>
{}</svg>
)",
      y + 6, bars);
}

}  // namespace semproof::bench
