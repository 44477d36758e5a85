#include "gates/report/render/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "gates/report/wording.h"
#include "validator/base/utf8.h"

namespace semproof {
namespace {

constexpr std::array<std::string_view, 6> kInkCodes{"", "1", "2", "1;31", "1;33", "1;32"};
constexpr std::size_t kWidestColumn = 48;  // A longer cell pushes its own row out, not every row.
constexpr std::size_t kExcerptContext = 40;

std::size_t shown_width(std::string_view text) { return count_code_points(printable(text)); }

}  // namespace

Terminal& Terminal::write(std::string_view text, Ink ink) {
  if (colour_ && ink != Ink::kPlain) {
    text_ += fmt::format("\x1b[{}m{}\x1b[0m", kInkCodes.at(static_cast<std::size_t>(ink)),
                         printable(text));
  } else {
    text_ += printable(text);
  }
  return *this;
}

void Terminal::block(std::size_t indent, std::string_view text, Ink ink) {
  for (const std::string_view part : split_lines(text)) {
    text_.append(part.empty() ? 0 : indent, ' ');
    line(part, ink);
  }
}

void Terminal::list(std::size_t indent, const std::vector<std::string_view>& names) {
  std::string row;
  for (const std::string_view name : names) {
    if (!row.empty() && indent + row.size() + name.size() + 2 > kWidth) {
      line(std::string(indent, ' ') + row + ",");
      row.clear();
    }
    row += row.empty() ? "" : ", ";
    row += name;
  }
  line(std::string(indent, ' ') + row);
}

void Terminal::table(const Section& section, std::size_t rows) {
  std::vector<std::size_t> widths;
  const auto measure = [&widths](const std::vector<std::string>& cells) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t column = 0; column < cells.size(); ++column) {
      widths[column] =
          std::max(widths[column], std::min(shown_width(cells[column]), kWidestColumn));
    }
  };
  const auto print = [&](const std::vector<std::string>& cells, Ink ink) {
    std::string row;
    for (std::size_t column = 0; column < cells.size(); ++column) {
      row += "  " + cells[column];
      row.append(widths[column] - std::min(widths[column], shown_width(cells[column])), ' ');
    }
    row.erase(row.find_last_not_of(' ') + 1);
    line(row, ink);
  };
  const auto shown = std::span(section.rows).first(rows);
  measure(section.columns);
  std::for_each(shown.begin(), shown.end(), measure);
  if (!section.columns.empty()) {
    print(section.columns, Ink::kDim);
  }
  for (const std::vector<std::string>& cells : shown) {
    print(cells, Ink::kPlain);
  }
}

void Terminal::excerpt(const Finding& finding) {
  const std::string_view source = finding.source_line;
  const std::size_t column = std::max<std::size_t>(finding.location.position.column, 1) - 1;
  const std::size_t skipped = column > 2 * kExcerptContext ? column - kExcerptContext : 0;
  const std::string_view rest = source.substr(utf8_prefix(source, skipped).size());
  const std::string_view window = utf8_prefix(rest, kWidth);
  const std::string_view lead = utf8_prefix(window, column - skipped);
  const std::string_view marked = utf8_prefix(
      window.substr(lead.size()), static_cast<std::size_t>(std::max(finding.source_width, 1)));

  const std::string number = std::to_string(finding.location.position.line);
  const std::string opening = skipped > 0 ? "…" : "";
  write(fmt::format("    {} | ", number), Ink::kDim);
  line(fmt::format("{}{}{}", opening, window, window.size() < rest.size() ? "…" : ""));
  write(fmt::format("    {} | ", std::string(number.size(), ' ')), Ink::kDim);
  write(std::string(shown_width(opening + std::string(lead)), ' '));
  line(std::string(std::max<std::size_t>(shown_width(marked), 1), '^'), Ink::kRed);
}

}  // namespace semproof
